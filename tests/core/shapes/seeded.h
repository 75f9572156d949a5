#pragma once

#include "tests/support/matching.h"
#include "tests/support/pictures.h"
#include "tests/support/scene.h"

#include <QTest>

/// Fails with the list that mismatch() gives.
#define VERIFY_MATCH(...)                                                                                              \
    do {                                                                                                               \
        const std::string faults = houghscope::test::mismatch(__VA_ARGS__);                                            \
        QVERIFY2(faults.empty(), faults.c_str());                                                                      \
    } while (false)

/// For suites whose every test runs on several seeds, in the CPU shape, and on the first in the GPU shape.
namespace houghscope::test {

inline void addSeeds()
{
    const int count =
        qEnvironmentVariableIsSet("HOUGHSCOPE_SEEDS") ? qEnvironmentVariableIntValue("HOUGHSCOPE_SEEDS") : 6;
    QTest::addColumn<KernelShape>("shape");
    QTest::addColumn<int>("seed");
    for (int seed = 1; seed <= count; ++seed)
        QTest::addRow("cpu %d", seed) << KernelShape::Cpu << seed;
    QTest::addRow("gpu 1") << KernelShape::Gpu << 1;
}

inline Scene seededScene(Size size, double background)
{
    QFETCH_GLOBAL(const int, seed);
    return {size, background, static_cast<std::uint64_t>(seed)};
}

inline Result detect(const cv::Mat& picture, const std::string& flags)
{
    QFETCH_GLOBAL(const KernelShape, shape);
    return pipelineFor(shape).run(toFrame(picture), paramsFrom(flags));
}

} // namespace houghscope::test
