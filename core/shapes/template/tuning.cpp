#include "core/shapes/curve_tuning.h"
#include "core/shapes/template/kind.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace houghscope {
namespace {

constexpr std::string_view selection = "template selection";
constexpr std::array<FigureLimit, 1> limits{
    {{"template-score", "its score", member<Match, &Match::score>, false, 0, 0.03, 2}}};

EllipticArc rimOf(const Shape& shape)
{
    return std::get<EllipticArc>(outlineOf({kindOf(shape), shape}));
}

const KindTuning& circleTuning()
{
    return kindOf(Circle()).tuning();
}

Hypothesis rangeHypothesis(const Miss& miss, std::string_view key, const std::vector<std::string>& wider,
                           std::string_view figure, double (*read)(const Shape&))
{
    return {Hypothesis::Role::Filter, selection, key, alternatives(key, wider), [=, &miss](const Recovery& found) {
                return "its " + std::string(figure) + " " + rounded(read(found.shape), 2) + " is outside " +
                       settingOf(miss, key);
            }};
}

/// The ranges that hold this one and more.
std::vector<std::string> widerScales(Interval scales)
{
    std::vector<std::string> ranges;
    for (const double factor : {1.25, 1.6, 2.2})
        ranges.push_back(rounded(std::max(scales.from / factor, 0.2), 2) + ":" +
                         rounded(std::min(scales.to * factor, 5.0), 2));
    return ranges;
}

/// A match is pointed out by a circle round it.
class TemplateTuning final : public KindTuning {
public:
    const Kind& drawnAs() const override { return kindOf(Circle()); }

    const Drawing& drawing() const override
    {
        static const Drawing drawing = [] {
            Drawing own = circleTuning().drawing();
            own.stage = "template fit";
            return own;
        }();
        return drawing;
    }

    Shape drawnThrough(std::span<const Point> points) const override { return circleTuning().drawnThrough(points); }
    void checkDrawn(const Shape& drawn) const override { circleTuning().checkDrawn(drawn); }
    double tolerance(const Shape& drawn) const override { return 2 + 0.4 * rimOf(drawn).a; }

    double misfit(const Shape& detected, const Shape& drawn) const override
    {
        const EllipticArc one = rimOf(detected);
        const EllipticArc other = rimOf(drawn);
        return (distance(one.centre, other.centre) + std::abs(one.a - other.a) / 2) / tolerance(drawn);
    }

    Shape snapped(const Shape& /*drawn*/, const Shape& detected) const override
    {
        return Circle{rimOf(detected).centre, rimOf(detected).a};
    }

    std::string inWords(const Shape& detected) const override
    {
        const auto& match = std::get<Match>(detected);
        return "a match at " + pointText(match.centre) + ", turned by " + rounded(match.angleDeg) +
               " degrees, with scale " + rounded(match.scale, 2) + " and score " + rounded(match.score, 2);
    }

    std::vector<Hypothesis> hypotheses(const Miss& miss) const override
    {
        const KindParams<Match>& params = miss.result.params.of<Match>();
        std::vector<Hypothesis> all{
            rangeHypothesis(miss, "template-angles", {"0:360"}, "angle", member<Match, &Match::angleDeg>),
            rangeHypothesis(miss, "template-scale", widerScales(params.scales), "scale", member<Match, &Match::scale>),
            limitHypothesis(miss, selection, limits[0], 0)};
        if (std::ssize(shapesOf(miss.result, *miss.example.kind)) == params.maxCount)
            all.push_back(countHypothesis(miss, selection, "max-templates", params.maxCount));
        return all;
    }

    void reset(Params& params) const override
    {
        params.of<Match>().score = {};
        params.of<Match>().maxCount = KindParams<Match>().maxCount;
    }

    std::vector<SearchAxis> axes(const std::vector<LabelledFrame>& /*frames*/) const override
    {
        const Interval usual = KindParams<Match>().scales;
        std::vector<std::string> scales = widerScales(usual);
        scales.insert(scales.begin(), rounded(usual.from) + ":" + rounded(usual.to));
        return {{SearchAxis::Type::Choice, alternatives("template-scale", scales)},
                {SearchAxis::Type::Ordered,
                 alternatives("template-score", std::vector<double>{0.4, 0.5, usualTemplateScore})}};
    }

    void openThresholds(Params& params, std::span<const Shape> /*wanted*/) const override
    {
        Auto<double>& score = params.of<Match>().score;
        score = std::min(score.value_or(usualTemplateScore), usualTemplateScore);
    }

    std::vector<Threshold> thresholds(const Params& open, double /*diagonal*/) const override
    {
        return limitThresholds(open, limits);
    }
};

} // namespace

const KindTuning& TemplateKind::tuning() const
{
    static const TemplateTuning tuning;
    return tuning;
}

} // namespace houghscope
