#include "tests/bench/jobs.h"

#include "tests/bench/accuracy.h"
#include "tests/bench/measure.h"
#include "tests/support/pictures.h"

#include <opencv2/core/ocl.hpp>

#include <cstdio>

namespace houghscope::bench {
namespace {

struct Row {
    std::string name;
    Contender contender;
    std::size_t shapes = 0;
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    std::string accuracy = {};
};

void printRace(const std::vector<Row>& rows, double seconds)
{
    std::vector<Contender> contenders(rows.size());
    std::ranges::transform(rows, contenders.begin(), &Row::contender);
    const std::vector<Timing> times = race(contenders, seconds);
    for (std::size_t i = 0; i < rows.size(); ++i)
        std::printf("  %-20s %9.3f %9.3f %7.2fx %10.3f %7.2fx %7zu  %s\n", rows[i].name.c_str(), times[i].median,
                    times[i].percentile99, times[i].median / times[0].median, times[i].processor,
                    times[i].processor / times[0].processor, rows[i].shapes, rows[i].accuracy.c_str());
}

Peer asPeer(Pipeline& pipeline, const Params& params)
{
    return {"houghscope", [&pipeline, params](const cv::Mat& gray) {
                const Result result = pipeline.run(test::toFrame(gray), params);
                std::vector<Shape> shapes(result.kept.size());
                std::ranges::transform(result.kept, shapes.begin(), &Candidate::shape);
                return shapes;
            }};
}

} // namespace

std::vector<Job> jobsFor(cv::Size size)
{
    return {{"raw", rawLineFlags(size), {houghLines(false), houghLines(true)}},
            {"segments",
             "--find segments",
             {edgeDrawingSegments(), lineSegmentDetector(), houghLinesP(false), houghLinesP(true)},
             {"segments"}},
            {"circles", "--find circles", {edgeDrawingCircles(), houghCircles(0, 0)}, {"circles", "clutter"}},
            {"radii", "--find circles --radius-min 10 --radius-max 100", {edgeDrawingCircles(), houghCircles(10, 100)}},
            {"ellipses", "--find ellipses", {edgeDrawingCurves()}, {"ellipses"}},
            {"defaults", ""},
            {"three", "--find lines,segments,circles"},
            {"five", "--find lines,segments,circles,ellipses,arcs"}};
}

void printJob(const Device& device, const Job& job, const std::vector<cv::Mat>& pictures, double seconds,
              const QString& samples)
{
    const bool isRaw = job.name == "raw";
    const bool isGpu = device.info().isGpu;
    const cv::Size size = pictures.front().size();
    const Params params = test::paramsFrom(job.flags);
    const auto scored = [&](const Peer& detector) {
        return samples.isEmpty() ? "" : accuracyOf(detector, samples, job.name, job.labelled);
    };
    std::printf("\n%-22s %9s %9s %8s %10s %8s %7s  %s\n",
                qPrintable(QString("%1, %2 x %3").arg(job.name).arg(size.width).arg(size.height)), "median ms", "p99",
                "", "processor", "", "shapes", samples.isEmpty() || job.labelled.isEmpty() ? "" : "F1");

    Pipeline pipeline(device);
    const std::string accuracy = scored(asPeer(pipeline, params));
    PipelineRunner pinned(pipeline, pictures, params, device.pixelAllocator());
    for (std::size_t i = 0; isRaw && i < pictures.size(); ++i)
        checkRawLines(pictures[i], pinned.results()[i].shapes<Line>());
    const std::size_t shapes = pinned.results().front().kept.size();
    const std::vector<StageTime> stages = pinned.stageTimes();
    PipelineRunner ordinary(pipeline, pictures, params, allocatePixels);
    Pipeline streaming(device);
    std::optional<PipelineRunner> stream;

    std::vector<Row> rows{{"houghscope", [&](int) { return pinned(); }, shapes, accuracy}};
    if (isGpu) {
        stream.emplace(streaming, pictures, params, device.pixelAllocator());
        rows.push_back({"  ordinary memory", [&](int) { return ordinary(); }, shapes});
        rows.push_back({"  upload overlapped", [&](int) { return stream->streamed(); }, shapes});
    }
    const auto npp = nppLinesFor(isRaw && isGpu && !job.peers.empty() ? pictures : std::vector<cv::Mat>());
    if (!npp.empty()) {
        const auto run = [&](int i) { return millisecondsOf([&] { npp[i % npp.size()]->run(rawLineVotes(size)); }); };
        rows.push_back({"NPP", run, npp.front()->run(rawLineVotes(size))});
    }
    for (const Peer& peer : job.peers) {
        if (!peer.find || (peer.needsGpu && !(isGpu && cv::ocl::useOpenCL())))
            continue;
        const auto run = [&](int i) { return millisecondsOf([&] { peer.find(pictures[i % pictures.size()]); }); };
        rows.push_back({peer.name, run, peer.find(pictures.front()).size(), scored(peer)});
    }

    printRace(rows, seconds);
    std::printf("  device:");
    for (const StageTime& stage : stages)
        std::printf(" %s %.3f;", stage.stage.c_str(), stage.milliseconds);
    std::printf("\n");
    std::fflush(stdout);
}

} // namespace houghscope::bench
