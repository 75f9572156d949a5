#pragma once

#include "core/region.h"
#include "core/scale.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace houghscope {

/// Empty means `auto`: the pipeline chooses, and reports its choice in Result::resolved.
template <typename T>
using Auto = std::optional<T>;

enum class Channel : std::uint8_t { Gray, Red, Green, Blue, Saturation };
enum class Equalize : std::uint8_t { Off, Global, Clahe };
enum class EdgeSource : std::uint8_t { Canny, Input };
enum class Norm : std::uint8_t { L1, L2 };
enum class CircleMethod : std::uint8_t { Gradient, Classic };
enum class Polarity : std::uint8_t { Any, Bright, Dark };
enum class Nested : std::uint8_t { All, Outer, Strongest };

struct FindParams {
    bool lines = true;
    bool segments = false;
    bool circles = true;

    bool operator==(const FindParams&) const = default;
};

struct EqualizeParams {
    Equalize mode = Equalize::Off;
    double claheClip = 2;
    int claheTiles = 8;

    bool operator==(const EqualizeParams&) const = default;
};

struct GradientParams {
    EdgeSource source = EdgeSource::Canny;
    int blur = 5;
    int aperture = 3;
    Norm norm = Norm::L2;

    bool operator==(const GradientParams&) const = default;
};

struct CannyParams {
    Auto<double> low;
    Auto<double> high;

    bool operator==(const CannyParams&) const = default;
};

/// Pixels and degrees.
struct LineSpaceParams {
    double rhoStep = 1;
    double thetaStep = 1;
    double thetaMin = 0;
    double thetaMax = 180;

    bool operator==(const LineSpaceParams&) const = default;
};

/// Degrees; wraps through 180 where `from` is above `to`.
struct AngleRange {
    double from = 0;
    double to = 180;

    bool contains(double theta) const
    {
        return from <= to ? from <= theta && theta <= to : from <= theta || theta <= to;
    }
    bool operator==(const AngleRange&) const = default;
};

struct LineParams {
    Auto<int> votes;
    bool refine = true;
    Auto<double> distance;
    int maxCount = 50;

    bool operator==(const LineParams&) const = default;
};

struct SegmentParams {
    Auto<double> length;
    double gap = 2;
    int maxCount = 2000;

    bool operator==(const SegmentParams&) const = default;
};

struct CircleSpaceParams {
    CircleMethod method = CircleMethod::Gradient;
    Auto<double> radiusMin;
    Auto<double> radiusMax;
    Polarity polarity = Polarity::Any;

    bool operator==(const CircleSpaceParams&) const = default;
};

struct CircleParams {
    Auto<double> score;
    double distance = 0;
    Nested nested = Nested::All;
    int maxCount = 2000;

    bool operator==(const CircleParams&) const = default;
};

/// Everything that decides a result. The table in param_table.h gives each field's key, range and meaning.
struct Params {
    FindParams find;
    Channel channel = Channel::Gray;
    EqualizeParams equalize;
    GradientParams gradient;
    CannyParams canny;
    RegionParams regions;
    Auto<double> strokeWidth;
    std::vector<AngleRange> angles;
    LineSpaceParams lineSpace;
    LineParams lines;
    SegmentParams segments;
    CircleSpaceParams circleSpace;
    CircleParams circles;

    // These say what becomes of the result. With `track`, the pipeline also holds automatic values steady in a stream.
    ScaleParams scale;
    bool track = false;

    bool operator==(const Params&) const = default;
};

/// Throws ParamError, naming the keys, if a value is out of range or two contradict each other.
void validate(const Params& params);

} // namespace houghscope
