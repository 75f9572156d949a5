#include "tests/bench/first_result.h"

#include "core/error.h"
#include "core/opencl.h"
#include "tests/bench/measure.h"
#include "tests/support/pictures.h"

#include <QCoreApplication>
#include <QProcess>
#include <QTemporaryDir>

#include <sys/resource.h>

#include <cstdio>

namespace houghscope::bench {
namespace {

struct Cost {
    double wall = 0;
    double processor = 0;
};

double secondsOfChildren()
{
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

Cost costOf(const QString& probe, const QStringList& arguments, const QTemporaryDir& caches)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* variable : {"XDG_CACHE_HOME", "POCL_CACHE_DIR", "CUDA_CACHE_PATH"})
        environment.insert(variable, caches.path());
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::ForwardedChannels);
    const double before = secondsOfChildren();
    const double wall = millisecondsOf([&] {
        process.start(QCoreApplication::applicationFilePath(), arguments + QStringList{"--probe", probe});
        if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
            throw Error("the process for the first result failed");
    });
    return {wall / 1000, secondsOfChildren() - before};
}

} // namespace

void printFirstResult(const QStringList& arguments)
{
    const QTemporaryDir caches;
    const Cost minimum = costOf("one-line", arguments, QTemporaryDir());
    const auto print = [&](const char* name, Cost cost) {
        std::printf("  %-20s %9.2f %7.1fx %10.2f %7.1fx\n", name, cost.wall, cost.wall / minimum.wall, cost.processor,
                    cost.processor / minimum.processor);
    };
    std::printf("%-22s %9s %8s %10s\n", "first result", "seconds", "", "processor");
    print("one-line kernel", minimum);
    print("empty caches", costOf("defaults", arguments, caches));
    print("second start", costOf("defaults", arguments, caches));
    print("third start", costOf("defaults", arguments, caches));
}

void runProbe(const Device& device, const QString& probe, const cv::Mat& picture)
{
    if (probe == "defaults") {
        Pipeline(device).run(test::toFrame(picture), {});
        return;
    }
    const cl::Program program(device.context(), "__kernel void one(__global int* out) { *out = 1; }", true);
    const cl::Buffer out(device.context(), CL_MEM_WRITE_ONLY, sizeof(cl_int));
    cl::Kernel kernel(program, "one");
    kernel.setArg(0, out);
    device.queue().enqueueNDRangeKernel(kernel, cl::NullRange, 1);
    device.queue().finish();
}

} // namespace houghscope::bench
