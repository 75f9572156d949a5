#include "core/error.h"
#include "core/evidence/limits.h"
#include "core/geometry.h"
#include "core/shapes/arc/kind.h"
#include "core/shapes/curve_tuning.h"

#include <algorithm>

namespace houghscope {
namespace {

constexpr std::array<FigureLimit, 3> limits{{
    {"arc-radius-min", "its radius", member<Arc, &Arc::radius>, false, sizeSlack, 0.3},
    {"arc-radius-max", "its radius", member<Arc, &Arc::radius>, true, sizeSlack, 0.3},
    {"arc-sweep", "its sweep", member<Arc, &Arc::sweepDeg>, false, 0, 5, 0},
}};

double lengthOf(const Arc& arc)
{
    return arc.radius * toRadians(arc.sweepDeg);
}

class ArcTuning final : public CurveTuning {
public:
    const Kind& drawnAs() const override { return kindOf(Arc()); }

    const Drawing& drawing() const override
    {
        static constexpr Drawing drawing{.name = "arc",
                                         .syntax = "X,Y,R,START,SWEEP",
                                         .help = "The arc that was missed: centre, radius, and angles in degrees.",
                                         .gesture = "Drag from end to end of {} arc, then click its middle",
                                         .askKey = "Ctrl+Alt+A",
                                         .markModifiers = "Ctrl+Alt",
                                         .stage = "arc fit",
                                         .place = 3,
                                         .pointCount = 3};
        return drawing;
    }

    /// Its ends, and any point between them.
    Shape drawnThrough(std::span<const Point> points) const override
    {
        const Point back = points[0] - points[2];
        const Point ahead = points[1] - points[2];
        // Three points in a row make a very flat arc.
        const double twiceArea = 2 * cross(back, ahead);
        const double minimum = 1e-3 * length(back) * length(ahead) + 1e-9;
        const Point centre = points[2] - 1 / std::copysign(std::max(std::abs(twiceArea), minimum), twiceArea) *
                                             perpendicular(dot(back, back) * ahead - dot(ahead, ahead) * back);
        const auto angleOf = [&](Point p) { return toDegrees(std::atan2(p.y - centre.y, p.x - centre.x)); };
        const bool isForwards = std::signbit(twiceArea);
        const double start = angleOf(points[isForwards ? 0 : 1]);
        const double sweep = std::fmod(angleOf(points[isForwards ? 1 : 0]) - start + 360, 360);
        return arcOf(centre, std::max(distance(centre, points[0]), 0.5), start, std::max(sweep, 0.001));
    }

    void checkDrawn(const Shape& drawn) const override
    {
        if (lengthOf(std::get<Arc>(drawn)) < 2)
            throw ParamError("the arc must be at least 2 px long");
    }

    double tolerance(const Shape& drawn) const override
    {
        const auto& arc = std::get<Arc>(drawn);
        return 1.5 + 0.1 * std::min(arc.radius, lengthOf(arc) / 3);
    }

    std::string inWords(const Shape& detected) const override
    {
        const auto& arc = std::get<Arc>(detected);
        return "an arc through " + pointText(pointOnArc(arc, 0.5)) + " with radius " + rounded(arc.radius) +
               " and a sweep of " + rounded(arc.sweepDeg, 0) + " degrees";
    }

    std::vector<Hypothesis> hypotheses(const Miss& miss) const override
    {
        return curveHypotheses(miss, "arc selection", limits, "max-arcs", miss.result.params.of<Arc>().maxCount);
    }

    void reset(Params& params) const override { params.of<Arc>() = {}; }
    std::vector<SearchAxis> axes(const std::vector<LabelledFrame>& /*frames*/) const override { return {}; }

    void openThresholds(Params& params, std::span<const Shape> wanted) const override
    {
        openLimits(params, limits, wanted);
    }

    std::vector<Threshold> thresholds(const Params& open, double /*diagonal*/) const override
    {
        return limitThresholds(open, limits);
    }
};

} // namespace

const KindTuning& ArcKind::tuning() const
{
    static const ArcTuning tuning;
    return tuning;
}

} // namespace houghscope
