#pragma once

#include "core/grouping_params.h"
#include "core/lens.h"
#include "core/region.h"
#include "core/scale.h"
#include "core/shape.h"

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

namespace houghscope {

enum class Channel : std::uint8_t { Gray, Red, Green, Blue, Saturation };
enum class Equalize : std::uint8_t { Off, Global, Clahe };
enum class EdgeSource : std::uint8_t { Canny, Input };
enum class Norm : std::uint8_t { L1, L2 };

/// In the values of a picture of more than 8 bits.
struct LevelParams {
    Auto<double> black;
    Auto<double> white;

    bool operator==(const LevelParams&) const = default;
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

template <typename... Geometries>
std::tuple<KindParams<Geometries>...> paramsOfKinds(const std::variant<Geometries...>& /*shape*/)
{
    return {};
}

/// Everything that decides a result. The table in param_table.h gives each field's key, range and meaning.
struct Params {
    KindSet find = kindSet<Line, Circle>;
    Channel channel = Channel::Gray;
    EqualizeParams equalize;
    GradientParams gradient;
    CannyParams canny;
    RegionParams regions;
    Auto<double> strokeWidth;
    std::vector<AngleRange> angles;

    // These say what becomes of the result. With `track`, the pipeline also holds automatic values steady in a stream.
    ScaleParams scale;
    bool track = false;

    Auto<double> significance = std::nullopt;
    LevelParams levels;
    LensParams lens;
    Auto<double> cameraGamma = std::nullopt;

    ClassParams classes;
    Derivations derive;
    std::optional<Wells> wells;
    std::optional<Axes> axes;

    decltype(paramsOfKinds(Shape())) kinds = paramsOfKinds(Shape());

    template <typename Geometry>
    KindParams<Geometry>& of()
    {
        return std::get<KindParams<Geometry>>(kinds);
    }
    template <typename Geometry>
    const KindParams<Geometry>& of() const
    {
        return std::get<KindParams<Geometry>>(kinds);
    }

    bool derives(Derivation what) const { return derive[static_cast<std::size_t>(what)]; }
    /// Those of `find`, and those that `derive` needs.
    KindSet soughtKinds() const;

    bool operator==(const Params&) const = default;
};

/// Throws ParamError, naming the keys, if a value is out of range or two contradict each other.
void validate(const Params& params);

} // namespace houghscope
