#include "core/error.h"
#include "core/evidence/limits.h"
#include "core/geometry.h"
#include "core/param_table.h"
#include "core/shapes/curve_tuning.h"
#include "core/shapes/ellipse/kind.h"

#include <algorithm>

namespace houghscope {
namespace {

constexpr std::string_view selection = "ellipse selection";

constexpr std::array<FigureLimit, 4> limits{{
    {"axis-min", "its shorter semi-axis", member<Ellipse, &Ellipse::b>, false, sizeSlack, 0.15},
    {"axis-max", "its longer semi-axis", member<Ellipse, &Ellipse::a>, true, sizeSlack, 0.15},
    {"axis-ratio", "its axis ratio", axisRatio, false, 0, 0.02, 2},
    {"ellipse-score", "its score", member<Ellipse, &Ellipse::score>, false, 0, 0.03, 2},
}};
/// Those that a drawing has.
constexpr auto sizeLimits = std::span(limits).first<3>();

/// With both kinds on, a round outline is reported as a circle.
Hypothesis circleHypothesis(const Miss& miss)
{
    Params without = miss.result.params;
    without.find[kindIndex<Circle>] = false;
    return {Hypothesis::Role::Setting,
            selection,
            "find",
            {{{"find", paramSpec("find").get(without)}}},
            [](const Recovery&) { return "it is round enough to be reported as a circle"; }};
}

class EllipseTuning final : public CurveTuning {
public:
    const Kind& drawnAs() const override { return kindOf(Ellipse()); }

    const Drawing& drawing() const override
    {
        static constexpr Drawing drawing{.name = "ellipse",
                                         .syntax = "X,Y,A,B,ANGLE",
                                         .help = "The ellipse that was missed: centre, semi-axes, and direction of A.",
                                         .gesture = "Drag along {} ellipse, from tip to tip, then click its side",
                                         .askKey = "Alt+Shift+A",
                                         .markModifiers = "Alt+Shift",
                                         .stage = "ellipse fit",
                                         .place = 2,
                                         .pointCount = 3};
        return drawing;
    }

    /// The ends of one axis, and any other point of the outline.
    Shape drawnThrough(std::span<const Point> points) const override
    {
        const Point centre = 0.5 * (points[0] + points[1]);
        const Point half = points[1] - centre;
        const double along = std::max(length(half), 0.5);
        const double share = std::min(std::abs(dot(half, points[2] - centre)) / (along * along), 0.95);
        const double across = std::abs(cross(half, points[2] - centre)) / along / std::sqrt(1 - share * share);
        return ellipseOf(centre, along, std::max(across, 0.5), toDegrees(std::atan2(half.y, half.x)));
    }

    void checkDrawn(const Shape& drawn) const override
    {
        if (std::get<Ellipse>(drawn).b < 1)
            throw ParamError("both semi-axes must be at least 1 px");
    }

    double tolerance(const Shape& drawn) const override
    {
        const auto& ellipse = std::get<Ellipse>(drawn);
        return 1.5 + 0.1 * std::sqrt(ellipse.a * ellipse.b);
    }

    std::string inWords(const Shape& detected) const override
    {
        const auto& ellipse = std::get<Ellipse>(detected);
        return "an ellipse at " + pointText(ellipse.centre) + " with semi-axes " + rounded(ellipse.a) + " and " +
               rounded(ellipse.b) + " and score " + rounded(ellipse.score, 2);
    }

    std::vector<Hypothesis> hypotheses(const Miss& miss) const override
    {
        std::vector<Hypothesis> all =
            curveHypotheses(miss, selection, limits, "max-ellipses", miss.result.params.of<Ellipse>().maxCount);
        all.insert(all.begin(), circleHypothesis(miss));
        return all;
    }

    void reset(Params& params) const override { params.of<Ellipse>() = {}; }

    std::vector<SearchAxis> axes(const std::vector<LabelledFrame>& /*frames*/) const override
    {
        return {{SearchAxis::Type::Ordered,
                 alternatives("ellipse-score", std::vector<double>{0.3, 0.38, usualEllipseScore})}};
    }

    void openThresholds(Params& params, std::span<const Shape> wanted) const override
    {
        openLimits(params, sizeLimits, wanted);
        Auto<double>& score = params.of<Ellipse>().score;
        score = std::min(score.value_or(usualEllipseScore), usualEllipseScore);
    }

    std::vector<Threshold> thresholds(const Params& open, double /*diagonal*/) const override
    {
        return limitThresholds(open, limits);
    }
};

} // namespace

const KindTuning& EllipseKind::tuning() const
{
    static const EllipseTuning tuning;
    return tuning;
}

} // namespace houghscope
