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

/// For suites whose every test runs on several seeds, in the CPU variant, and on the first in the GPU variant.
namespace houghscope::test {

inline void addSeeds()
{
    const int count =
        qEnvironmentVariableIsSet("HOUGHSCOPE_SEEDS") ? qEnvironmentVariableIntValue("HOUGHSCOPE_SEEDS") : 6;
    QTest::addColumn<KernelVariant>("variant");
    QTest::addColumn<int>("seed");
    for (int seed = 1; seed <= count; ++seed)
        QTest::addRow("cpu %d", seed) << KernelVariant::Cpu << seed;
    QTest::addRow("gpu 1") << KernelVariant::Gpu << 1;
}

inline Scene seededScene(Size size, double background)
{
    QFETCH_GLOBAL(const int, seed);
    return {size, background, static_cast<std::uint64_t>(seed)};
}

inline Result detect(const cv::Mat& picture, const std::string& flags)
{
    QFETCH_GLOBAL(const KernelVariant, variant);
    return pipelineFor(variant).run(toFrame(picture), paramsFrom(flags));
}

} // namespace houghscope::test
