// A user's program, written against the public headers of release 0.1.0. It must build and pass unchanged.
#include "core/error.h"
#include "core/opencl.h"
#include "core/pipeline.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <source_location>

// Later releases may add fields at the end.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

using namespace houghscope;

namespace {

constexpr Size pictureSize{160, 120};
constexpr Point discCentre{50, 60};
constexpr double discRadius = 25;
constexpr double edgeX = 119.5;

void expect(bool condition, std::source_location where = std::source_location::current())
{
    if (!condition)
        throw std::logic_error("line " + std::to_string(where.line()) + " does not hold");
}

bool near(double value, double expected, double tolerance = 0.3)
{
    return std::abs(value - expected) <= tolerance;
}

template <typename Exception, typename Work>
bool throws(const Work& work)
{
    try {
        work();
    } catch (const Exception& error) {
        const std::runtime_error& standard = static_cast<const Error&>(error);
        return *standard.what() != '\0';
    }
    return false;
}

/// A bright disc, and a bright band down the right side.
Frame drawFrame(const PixelAllocator& allocate)
{
    const std::shared_ptr<std::uint8_t> pixels = allocate(byteCount(pictureSize, PixelFormat::Gray));
    for (int y = 0; y < pictureSize.height; ++y) {
        for (int x = 0; x < pictureSize.width; ++x) {
            const bool isBright = std::hypot(x - discCentre.x, y - discCentre.y) <= discRadius || x > edgeX;
            pixels.get()[y * pictureSize.width + x] = isBright ? 200 : 40;
        }
    }
    return Frame{pictureSize, PixelFormat::Gray, YuvEncoding{false, false}, pixels, "drawn", 7, 0.25};
}

void useFrames()
{
    const auto [width, height] = pictureSize;
    const auto [x, y] = discCentre;
    expect(Size{width, height} == pictureSize && Point{x, y} == discCentre && pictureSize.area() == 19'200);
    expect(byteCount({3, 3}, PixelFormat::Bgrx) == 36 && byteCount({3, 3}, PixelFormat::Yuv420) == 17);
    checkFrameSize({maxFrameSide, static_cast<int>(maxFramePixels / maxFrameSide)});
    expect(throws<LimitError>([] { checkFrameSize({maxFrameSide + 1, 1}); }));
    const Frame frame = drawFrame(allocatePixels);
    expect(frame.size == pictureSize && frame.format == PixelFormat::Gray && !frame.yuv.fullRange && !frame.yuv.bt709);
    expect(*frame.pixels == 40 && frame.source == "drawn" && frame.index == 7 && frame.timeSeconds == 0.25);
}

void useRegionsAndScales()
{
    const std::vector<Region> regions{{Region::Shape::Rectangle, {{1, 2}, {3, 4}}},
                                      {Region::Shape::Ellipse, {{5, 6}, {7, 8}}},
                                      {Region::Shape::Polygon, {{0, 0}, {9, 0}, {0, 9}}}};
    const std::string text = "rect:1,2,3,4;ellipse:5,6,7,8;polygon:0,0,9,0,0,9";
    expect(parseRegions(text) == regions && formatRegions(regions) == text);
    expect(regions[2].shape == Region::Shape::Polygon && regions[2].points.size() == 3);
    expect(RegionParams{}.empty() && RegionParams{regions, {}}.included == RegionParams{{}, regions}.excluded);
    expect(throws<ParamError>([] { parseRegions("square:1"); }));

    const std::vector<ScaleReference> references{{10, 40, Point{5, 6}}};
    expect(parseScaleReferences("10/40@5,6") == references && formatScaleReferences(references) == "10/40@5,6");
    expect(references[0].length == 10 && references[0].pixels == 40 && references[0].at == Point{5, 6});
    const Scale scale(references);
    expect(near(scale.pixelSize({0, 0}), 0.25, 1e-9) && near(scale.length({0, 0}, {24, 32}), 10, 1e-9));
    expect(near(scale.diameter({9, 9}, 8), 4, 1e-9) && !scale.varies() && scale.spread() == 0 && scale.misfit() < 1e-9);
}

void useParams()
{
    const Params byPosition{FindParams{true, true, false},
                            Channel::Saturation,
                            EqualizeParams{Equalize::Clahe, 3, 4},
                            GradientParams{EdgeSource::Canny, 7, 5, Norm::L1},
                            CannyParams{10, 30},
                            RegionParams{parseRegions("rect:0,0,9,9"), {}},
                            Auto<double>(2),
                            {AngleRange{170, 10}},
                            LineSpaceParams{0.5, 2, 10, 170},
                            LineParams{40, false, 6, 9},
                            SegmentParams{20, 3, 99},
                            CircleSpaceParams{CircleMethod::Classic, 5, 50, Polarity::Dark},
                            CircleParams{0.5, 4, Nested::Outer, 8},
                            ScaleParams{parseScaleReferences("0.5"), "cm"},
                            true};
    Params byName;
    byName.find = {.lines = true, .segments = true, .circles = false};
    byName.channel = Channel::Saturation;
    byName.equalize = {.mode = Equalize::Clahe, .claheClip = 3, .claheTiles = 4};
    byName.gradient = {.source = EdgeSource::Canny, .blur = 7, .aperture = 5, .norm = Norm::L1};
    byName.canny = {.low = 10, .high = 30};
    byName.regions.included = parseRegions("rect:0,0,9,9");
    byName.strokeWidth = 2;
    byName.angles = {{.from = 170, .to = 10}};
    byName.lineSpace = {.rhoStep = 0.5, .thetaStep = 2, .thetaMin = 10, .thetaMax = 170};
    byName.lines = {.votes = 40, .refine = false, .distance = 6, .maxCount = 9};
    byName.segments = {.length = 20, .gap = 3, .maxCount = 99};
    byName.circleSpace = {.method = CircleMethod::Classic, .radiusMin = 5, .radiusMax = 50, .polarity = Polarity::Dark};
    byName.circles = {.score = 0.5, .distance = 4, .nested = Nested::Outer, .maxCount = 8};
    byName.scale = {.references = parseScaleReferences("0.5"), .unit = "cm"};
    byName.track = true;
    expect(byName == byPosition && byName != Params{});
    expect(byName.angles[0].contains(5) && !byName.angles[0].contains(90));
    validate(byName);

    Params others;
    expect(others.channel == Channel::Gray && others.equalize.mode == Equalize::Off &&
           others.gradient.source == EdgeSource::Canny && others.gradient.norm == Norm::L2 &&
           others.circleSpace.method == CircleMethod::Gradient && others.circleSpace.polarity == Polarity::Any &&
           others.circles.nested == Nested::All);
    others.equalize.mode = Equalize::Global;
    others.gradient.source = EdgeSource::Input;
    others.circles.nested = Nested::Strongest;
    for (const Channel channel : {Channel::Red, Channel::Green, Channel::Blue}) {
        others.channel = channel;
        validate(others);
    }
    others.circleSpace.polarity = Polarity::Bright; // Edges from the input have none.
    expect(throws<ParamError>([&] { validate(others); }));
}

Device openDevice()
{
    const DeviceInfo best = listDevices().at(0);
    expect(best.index == 0 && !best.name.empty() && !best.platform.empty() && !best.driver.empty() &&
           best.memoryBytes > 0);
    expect(Device().info().name == best.name);
    expect(throws<ParamError>([] { Device({.selector = "no such device", .contextProperties{}, .cacheFolder{}}); }));
    expect(throws<DeviceError>([] { Device(DeviceOptions{"0", KernelShape::Auto, {-1, -1}, {}}); }));

    DeviceOptions options;
    if (const char* cache = std::getenv("XDG_CACHE_HOME"))
        options.cacheFolder = std::filesystem::path(cache) / "houghscope" / "kernels";
    Device device(options);
    expect(device.shape() == (best.isGpu ? KernelShape::Gpu : KernelShape::Cpu));
    return device;
}

void useShapes(Pipeline& pipeline, const Result& result)
{
    expect(result.lines.size() == 1 && result.segments.size() == 1 && result.circles.size() == 1);
    const auto [rho, thetaDeg, votes] = result.lines[0];
    expect(near(std::abs(rho), edgeX) && near(std::remainder(thetaDeg, 180), 0) && votes > 100);
    const auto [from, to] = result.segments[0];
    expect(near(from.x, edgeX) && near(to.x, edgeX) && std::abs(to.y - from.y) > 100);
    const auto [centre, radius, score, residual, radiusError] = result.circles[0];
    expect(near(centre.x, discCentre.x) && near(centre.y, discCentre.y) && near(radius, discRadius));
    expect(score > 0.9 && residual < 0.5 && radiusError < 0.1);

    const Line line{rho, thetaDeg, votes};
    const Segment segment{from, to};
    const Circle circle{centre, radius, score, residual, radiusError};
    expect(line == Line{.rho = rho, .thetaDeg = thetaDeg, .votes = votes} &&
           segment == Segment{.from = from, .to = to});
    expect(
        circle ==
        Circle{.centre = centre, .radius = radius, .score = score, .residual = residual, .radiusError = radiusError});
    expect(pipeline.support(line).size() == 120 && pipeline.support(segment).size() == 120);
    const std::vector<EdgePoint> outline = pipeline.support(circle);
    expect(outline.size() + 120 == pipeline.edgePoints().size());
    for (const auto& [position, normal] : outline)
        expect(near(position.x + radius * normal.x, centre.x, 5) && near(position.y + radius * normal.y, centre.y, 5));
}

void useViews(Pipeline& pipeline, const Device& device)
{
    const std::array stages{Stage::Source,   Stage::Gray,  Stage::Equalized, Stage::Blurred,
                            Stage::Gradient, Stage::Edges, Stage::LineVotes, Stage::CircleVotes};
    const std::array keys{"source", "gray", "equalized", "blurred", "gradient", "edges", "line-votes", "circle-votes"};
    for (std::size_t i = 0; i < stages.size(); ++i) {
        expect(stageKeys.at(static_cast<std::size_t>(stages.at(i))) == keys.at(i));
        const StageView view{stages.at(i), 0, std::nullopt};
        const auto [size, values] = pipeline.values(view);
        expect(size == pipeline.size(view) && values.size() == size.area() && std::ranges::max(values) > 0);
    }
    expect(pipeline.levelCount() > 1 && pipeline.size({.stage = Stage::Edges, .level = 1, .radius{}}) == Size{80, 60});
    const Plane<std::uint8_t> votes = pipeline.dump({Stage::CircleVotes, 0, discRadius});
    expect(votes.size == pictureSize && std::ranges::max(votes.values) == 255);

    const Plane<Rgba> shown = pipeline.render(StageView{}, Size{16, 12});
    const auto [red, green, blue, alpha] = shown.values.front();
    expect(Rgba{red, green, blue, alpha} == Rgba{.red = 40, .green = 40, .blue = 40, .alpha = 255});
    const cl::Image2D image(device.context(), CL_MEM_WRITE_ONLY, {CL_RGBA, CL_UNORM_INT8}, 16, 12);
    pipeline.render(StageView{}, image);
    std::vector<Rgba> pixels(shown.values.size());
    device.queue().enqueueReadImage(image, CL_TRUE, {0, 0, 0}, {16, 12, 1}, 0, 0, pixels.data());
    expect(pixels == shown.values);

    const Distributions counts = pipeline.distributions();
    expect(std::reduce(counts.gray.counts.begin(), counts.gray.counts.end()) == 19'200);
    for (const Histogram& histogram : {counts.equalized, counts.edgeStrength, counts.lineVotes, counts.circleScore}) {
        const auto& [max, bins] = histogram;
        expect(max > 0 && std::ranges::max(bins) > 0);
    }
}

void usePipeline(const Device& device)
{
    Pipeline first(device);
    expect(throws<Error>([&] { first.edgePoints(); }));
    Pipeline pipeline(std::move(first));
    pipeline = Pipeline(device);
    pipeline.setTimingStages(true);

    const Frame frame = drawFrame(device.pixelAllocator());
    Params params;
    params.find.segments = true;
    params.segments.length = 60;
    params.circleSpace.radiusMin = 10;
    pipeline.prefetch(frame);
    const Result result = pipeline.run(frame, params);
    expect(result.frame.pixels == frame.pixels && result.params == params && result.resolved.canny.high > 0);
    expect(result.warnings.empty() && result.milliseconds > 0 && pipeline.deviceBytes() > pictureSize.area());
    const auto& [stage, milliseconds] = result.stageTimes.at(0);
    expect(!StageTime{stage, milliseconds}.stage.empty() && milliseconds >= 0);

    useShapes(pipeline, result);
    useViews(pipeline, device);
}

} // namespace

int main()
try {
    useFrames();
    useRegionsAndScales();
    useParams();
    usePipeline(openDevice());
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
