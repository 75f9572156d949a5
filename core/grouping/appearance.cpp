#include "core/calibration.h"
#include "core/frame_colours.h"
#include "core/grouping/grouping.h"
#include "core/kind.h"

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

constexpr std::size_t sampleCount = 100;

struct Interior {
    double area = 0;
    std::vector<Point> samples;
};

/// Samples lie on a sunflower's spiral, clear of the rim.
Interior interiorOf(const EllipticArc& outline)
{
    constexpr double innerShare = 0.8;
    static const std::vector<Point> spiral = [] {
        std::vector<Point> points;
        for (double i = 0.5; points.size() < sampleCount; ++i)
            points.push_back(innerShare * std::sqrt(i / sampleCount) * unitVector(360 * i / std::numbers::phi));
        return points;
    }();
    Interior interior{std::numbers::pi * outline.a * outline.b, spiral};
    const Point major = unitVector(outline.angleDeg);
    for (Point& sample : interior.samples)
        sample = outline.centre + turned({outline.a * sample.x, outline.b * sample.y}, major);
    return interior;
}

Interior interiorOf(const Match& match, const LearntOutline& outline)
{
    Interior interior{outline.area * match.scale * match.scale, {}};
    const Homography place = Homography::similarity(match.scale, match.angleDeg, match.centre);
    for (std::size_t i = 0; i < sampleCount && !outline.inside.empty(); ++i)
        interior.samples.push_back(place(outline.inside[i * outline.inside.size() / sampleCount]));
    return interior;
}

std::array<double, 3> primariesOf(std::uint32_t colour)
{
    return {1.0 * (colour >> 16U & 255U), 1.0 * (colour >> 8U & 255U), 1.0 * (colour & 255U)};
}

double brightnessOf(std::uint32_t colour)
{
    const auto [red, green, blue] = primariesOf(colour);
    return 0.299 * red + 0.587 * green + 0.114 * blue;
}

template <typename PixelSizeAt>
std::optional<Appearance> appearanceOf(const Detection& detection, const Result& result,
                                       const std::optional<Lens>& lens, const PixelSizeAt& pixelSizeAt)
{
    const Frame& frame = result.frame;
    // A smoothed place may lag behind the thing.
    const Shape shape = detection.track ? detection.track->raw.value_or(detection.shape) : detection.shape;
    const std::optional<Curve> outline = kindOf(shape).outline(shape, frame.size);
    if (!outline || !isClosed(*outline))
        return std::nullopt;
    const auto* match = std::get_if<Match>(&shape);
    const LearntOutline* learnt = match != nullptr ? learntOutlineOf(*match, result.resolved) : nullptr;
    const Interior interior =
        learnt != nullptr ? interiorOf(*match, *learnt) : interiorOf(std::get<EllipticArc>(*outline));

    std::vector<Rgba> colours;
    for (const Point sample : interior.samples) {
        const auto [x, y] = (lens ? lens->distorted(sample) : sample) + Point{0.5, 0.5};
        if (x >= 0 && y >= 0 && x < frame.size.width && y < frame.size.height)
            colours.push_back(colourAt(frame, static_cast<int>(x), static_cast<int>(y)));
    }
    if (colours.empty())
        return std::nullopt;
    std::uint32_t colour = 0;
    for (const auto primary : {&Rgba::red, &Rgba::green, &Rgba::blue}) {
        const auto middle = colours.begin() + std::ssize(colours) / 2;
        std::ranges::nth_element(colours, middle, {}, primary);
        colour = colour << 8U | (*middle).*primary;
    }

    const double pixelSize = pixelSizeAt(middleOf(*outline));
    return Appearance{interior.area, interior.area * pixelSize * pixelSize, colour, brightnessOf(colour), {}};
}

} // namespace

void measureAppearances(std::span<Detection> detections, const Result& result)
{
    const std::optional<Lens> lens = correctingWarp(result.resolved, result.frame.size).lens;
    const ScaleParams& calibration = result.resolved.scale;
    const Scale scale(calibration.references);
    const auto plane = calibration.plane.empty() ? std::nullopt : std::optional(fitPlane(calibration.plane));
    const auto pixelSizeAt = [&](Point place) { return plane ? plane->scaleAt(place) : scale.pixelSize(place); };
    for (Detection& detection : detections)
        detection.appearance = appearanceOf(detection, result, lens, pixelSizeAt);
}

Traits traitsOf(double size, std::uint32_t colour)
{
    // Light changes brightness far more than it does hue.
    constexpr double sizeStep = 0.04;
    constexpr double colourStep = 0.13;
    constexpr double brightnessStep = 0.35;
    // Keeps noise from giving black a hue.
    constexpr double darkLevel = 20;
    const auto [red, green, blue] = primariesOf(colour);
    const double level = (red + green + blue) / 3 + darkLevel;
    return {std::log(size) / sizeStep, (red - green) / level / colourStep,
            ((red + green) / 2 - blue) / level / colourStep, std::log(level) / brightnessStep};
}

std::string_view colourWord(std::uint32_t colour)
{
    constexpr double minSaturation = 0.18;
    constexpr double black = 45;
    constexpr double white = 200;
    constexpr double maxBrown = 160;
    constexpr std::array<std::pair<double, std::string_view>, 9> huesUpTo{{{14, "red"},
                                                                           {40, "orange"},
                                                                           {70, "yellow"},
                                                                           {165, "green"},
                                                                           {195, "cyan"},
                                                                           {255, "blue"},
                                                                           {295, "purple"},
                                                                           {340, "pink"},
                                                                           {361, "red"}}};
    const auto [red, green, blue] = primariesOf(colour);
    const auto [darkest, brightest] = std::minmax({red, green, blue});
    if (brightest < black)
        return "black";
    if (brightest - darkest < minSaturation * brightest)
        return brightest > white ? "white" : "grey";
    const double hue =
        std::fmod(toDegrees(std::atan2(std::numbers::sqrt3 * (green - blue), 2 * red - green - blue)) + 360, 360);
    const std::string_view word =
        std::ranges::find_if(huesUpTo, [&](const auto& entry) { return hue < entry.first; })->second;
    const bool isBrown = (word == "orange" && brightest < maxBrown) || (word == "red" && brightest < maxBrown / 2);
    return isBrown ? "brown" : word;
}

} // namespace houghscope
