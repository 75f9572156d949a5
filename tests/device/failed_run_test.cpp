// Fails each OpenCL call of a pipeline in turn. The error must be the library's own, no memory may be freed under a
// transfer, which takes ASan to see, and the next run must be right.
#include "core/error.h"
#include "core/pipeline.h"
#include "core/views.h"
#include "tests/device/failing_calls.h"

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <set>
#include <utility>

using namespace houghscope;
using namespace houghscope::test;

namespace {

std::set<std::string_view> everFailed;

void require(bool condition, const std::string& message)
{
    if (!condition)
        throw std::logic_error(message);
}

DeviceOptions deviceOptions()
{
    DeviceOptions options;
    options.variant = KernelVariant::Cpu;
    if (const char* cache = std::getenv("XDG_CACHE_HOME"))
        options.cacheFolder = std::filesystem::path(cache) / "houghscope" / "kernels";
    return options;
}

Frame draw(const PixelAllocator& allocate, Size size, const std::function<bool(int x, int y)>& isBright)
{
    const auto pixels = allocate(size.area());
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x)
            pixels.get()[y * size.width + x] = isBright(x, y) ? 200 : 40;
    }
    Frame frame;
    frame.size = size;
    frame.pixels = pixels;
    return frame;
}

Frame discAndEdge(const PixelAllocator& allocate, int radius)
{
    return draw(allocate, {96, 64},
                [=](int x, int y) { return std::hypot(x - 30, y - 30) < radius || x > 60 + radius; });
}

/// Its segments pair up in more ways than their list holds at first.
Frame stripes(const PixelAllocator& allocate)
{
    return draw(allocate, {32, 240}, [](int /*x*/, int y) { return y % 6 < 3; });
}

/// So small that buffers are given back, to be allocated again by the next run.
Frame speck(const PixelAllocator& allocate)
{
    return draw(allocate, {8, 8}, [](int x, int /*y*/) { return x > 3; });
}

Params everyKind()
{
    Params params;
    params.find = kindSet<Line, Segment, Circle>;
    params.strokeWidth = 60;
    return params;
}

Params rawLines()
{
    Params params;
    params.find[kindIndex<Circle>] = false;
    params.of<Line>().refine = false;
    return params;
}

struct Findings {
    Params resolved;
    std::vector<Line> lines;
    std::vector<Segment> segments;
    std::vector<Circle> circles;
    std::vector<Rgba> votes;
    std::vector<int> strengths;
    std::size_t edgeCount = 0;

    bool operator==(const Findings&) const = default;
};

Findings examine(Pipeline& pipeline, const Frame& frame, const Params& params)
{
    const Result result = pipeline.run(frame, params);
    Findings findings{
        result.resolved, result.shapes<Line>(), result.shapes<Segment>(), result.shapes<Circle>(), {}, {}, 0};
    if (params.find[kindIndex<Circle>]) {
        findings.votes = pipeline.render({voteStage(kindOf(Circle())), 0, {}}, Size{24, 16}).values;
        findings.strengths = pipeline.distributions().byKey.at("canny-high").counts;
        findings.edgeCount = pipeline.edgePoints().size();
    }
    return findings;
}

Fault anyCall(bool lasts)
{
    return {0, lasts, {}, {}};
}

Fault callTo(std::string_view function)
{
    return {0, false, function, {}};
}

/// Calls `trial` with a fault at its first call, then at its second, and so on until it makes no more or returns false.
void sweep(const std::string& name, Fault fault, const std::function<bool(Fault&)>& trial)
{
    for (bool goesOn = true; goesOn; ++fault.first) {
        try {
            goesOn = trial(fault) && !fault.failed.empty();
        } catch (const std::exception& error) {
            throw std::logic_error(name + ", failing call " + std::to_string(fault.first) + " (" +
                                   std::string(fault.failed) + "): " + error.what());
        }
        everFailed.insert(fault.failed);
    }
    std::cout << name << ": " << fault.first - 1 << " faults\n" << std::flush;
}

/// Any exception but the library's own escapes.
void attempt(Fault& fault, const std::function<void()>& work)
{
    const FailingCalls failing(fault);
    try {
        work();
    } catch (const Error& error) {
        require(!fault.failed.empty(), error.what());
    }
}

/// From opening the device to the first launch, which passes through every step of building a program.
void sweepStart()
{
    const Frame frame = discAndEdge(allocatePixels, 14);
    Pipeline sound{Device(deviceOptions())};
    const Findings expected = examine(sound, frame, rawLines());
    sweep("start", anyCall(false), [&](Fault& fault) {
        std::optional<Pipeline> pipeline;
        Frame first = discAndEdge(allocatePixels, 20);
        attempt(fault, [&] {
            pipeline.emplace(Device(deviceOptions()));
            pipeline->run(std::exchange(first, {}), rawLines());
        });
        require(!pipeline || examine(*pipeline, frame, rawLines()) == expected, "the next run is wrong");
        return fault.failed != "clEnqueueNDRangeKernel";
    });
}

/// The same frame is tried again, which shows a stage that was left half updated.
void sweepRetry(const std::string& name, const Device& device, Pipeline& pipeline, const Frame& frame, bool lasts)
{
    const Findings expected = examine(pipeline, frame, everyKind());
    require(!expected.segments.empty(), "the picture shows no shapes");
    sweep(name, anyCall(lasts), [&](Fault& fault) {
        pipeline.run(speck(device.pixelAllocator()), everyKind());
        attempt(fault, [&] { require(examine(pipeline, frame, everyKind()) == expected, "this run is wrong"); });
        require(examine(pipeline, frame, everyKind()) == expected, "the next run is wrong");
        return true;
    });
}

/// Frames are let go as soon as they have been handed over, and other frames follow the failed one.
void sweepStream(const std::string& name, const Device& device, Pipeline& pipeline, bool lasts)
{
    const auto frames = [allocate = device.pixelAllocator()](int radius) {
        return std::array{discAndEdge(allocate, radius), discAndEdge(allocate, radius + 4),
                          discAndEdge(allocate, radius + 8)};
    };
    const auto stream = [&](std::array<Frame, 3> three) {
        pipeline.prefetch(three[1]);
        pipeline.prefetch(std::exchange(three[2], {}));
        const Result first = pipeline.run(std::exchange(three[0], {}), everyKind());
        const Result second = pipeline.run(three[1], everyKind());
        return std::pair(first.shapes<Circle>(), second.shapes<Circle>());
    };
    const auto expected = stream(frames(10));
    require(expected.first.size() == 1 && expected.second.size() == 1, "the pictures show no disc");
    sweep(name, anyCall(lasts), [&](Fault& fault) {
        std::array three = frames(12);
        attempt(fault, [&] { stream(std::move(three)); });
        require(stream(frames(10)) == expected, "the next run is wrong");
        return true;
    });
}

/// Only a new pipeline makes these calls. It is destroyed with a prefetch under way.
void sweepFirstUse(Pipeline& sound, std::string_view function)
{
    const Frame frame = discAndEdge(allocatePixels, 14);
    const Findings expected = examine(sound, frame, everyKind());
    sweep("first " + std::string(function), callTo(function), [&](Fault& fault) {
        const Device device(deviceOptions());
        Pipeline pipeline(device);
        Frame next = speck(device.pixelAllocator());
        attempt(fault, [&] {
            pipeline.prefetch(std::exchange(next, {}));
            pipeline.run(frame, everyKind());
        });
        require(examine(pipeline, frame, everyKind()) == expected, "the next run is wrong");
        pipeline.prefetch(discAndEdge(device.pixelAllocator(), 20));
        return true;
    });
}

void sweepCpu()
{
    const Device device(deviceOptions());
    Pipeline pipeline(device);
    sweepRetry("retry", device, pipeline, discAndEdge(allocatePixels, 14), false);
    sweepRetry("retry with a second search for strokes", device, pipeline, stripes(allocatePixels), true);
    sweepStream("stream", device, pipeline, true);
    sweepFirstUse(pipeline, "operator new");
}

void sweepGpu()
{
    poseAsGpu();
    const Device device(deviceOptions());
    Pipeline pipeline(device);
    pipeline.setTimingStages(true);
    sweepStream("pinned stream", device, pipeline, false);
    for (const char* function : {"clCreateCommandQueue", "clEnqueueMapBuffer"})
        sweepFirstUse(pipeline, function);
}

} // namespace

int main()
try {
    sweepStart();
    sweepCpu();
    sweepGpu();
    for (const char* function : {"clBuildProgram", "clCreateBuffer", "clEnqueueWriteBuffer", "clEnqueueReadBuffer",
                                 "clEnqueueMapBuffer", "clEnqueueBarrierWithWaitList", "clFinish", "operator new"})
        require(everFailed.contains(function), std::string(function) + " was never made to fail");
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
