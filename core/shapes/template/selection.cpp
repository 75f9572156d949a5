#include "core/shapes/template/selection.h"

#include "core/evidence/limits.h"
#include "core/evidence/significance.h"
#include "core/shapes/template/kind.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

namespace houghscope {
namespace {

/// Fitted poses scatter, so they are kept this far outside their ranges.
constexpr double scaleSlack = 0.02;
constexpr double angleSlack = 1;

struct Fit {
    const gpu::TemplateFit* raw;
    const gpu::TemplatePass* pass;
    const ModelLevel* level; ///< That it was judged by.
    Point hub;
    Point turn; ///< As long as the scale.
    double merit = 0;

    Point place(const EdgePoint& point) const { return hub + turned(point.position, turn); }
    /// Towards the picture's brighter side.
    Point normal(const EdgePoint& point) const { return raw->polarity * turned(point.normal, turn); }
    double claimWidth() const { return pixel() * pass->tolerance; }
    double pixel() const { return 1 << pass->judgedLevel; }
};

/// The pixels of outline that it explains, less twice those that it lacks. So a template wins over a part of itself,
/// and loses to it where the rest is missing.
double meritOf(const Fit& fit)
{
    // Of a symmetric part's poses, the least turned wins.
    constexpr double turnCost = 0.02;
    const double scale = length(fit.turn);
    const double pixels = std::ldexp(scale * static_cast<double>(fit.level->points.size()),
                                     modelLevelOf(*fit.pass, fit.pass->judgedLevel));
    const double turn = std::abs(std::atan2(fit.turn.y, fit.turn.x)) / std::numbers::pi;
    const double share = fit.raw->closeness - 2 * (fit.raw->visible - fit.raw->supported) - turnCost * turn;
    return share > 0 ? share * pixels : share;
}

double significanceOf(const Fit& fit, const FittedTemplates& fitted, Size frame)
{
    constexpr double minDensity = 0.02;
    constexpr double maxChance = 0.9;
    const double density = std::max<double>(minDensity, fit.raw->density / std::max(fit.raw->visible, 0.1F));
    const double chance = 1 - std::exp(-2 * fit.pass->tolerance * density * chanceOfDirection(TEMPLATE_MAX_TURN));
    const double samples = std::min(static_cast<double>(fit.level->points.size()) / correlationLength(fitted.spread),
                                    static_cast<double>(fit.level->samples.size()));
    const double poses = fit.pass->angles * static_cast<double>(fitted.passes.size()) / (fit.pixel() * fit.pixel());
    // An outline with a gap has one more freedom, which is where the gap lies.
    constexpr double wideGap = 0.2;
    const double gapCost = searchCost(1, frame) * std::min(1.0, (1 - fit.raw->supported) / wideGap);
    return minusLogTail({fit.raw->visible * samples, fit.raw->supported * samples, std::min(chance, maxChance)}) -
           searchCost(2, frame) - gapCost - std::log10(poses);
}

/// For each cell of the picture, the directions of the edges that are taken. The two sides of a seam face opposite
/// ways, so parts that touch leave each other's edges alone.
class DirectedClaims {
public:
    DirectedClaims(Size frame, double cell)
        : m_perCell(1 / cell)
        , m_size{static_cast<int>(frame.width / cell) + 1, static_cast<int>(frame.height / cell) + 1}
        , m_directions(m_size.area())
    {
    }

    void add(const Fit& fit)
    {
        const int span = static_cast<int>(std::ceil(fit.claimWidth() * m_perCell));
        for (const EdgePoint& point : fit.level->points) {
            const auto bits = std::rotl(std::uint16_t{7}, directionOf(fit.normal(point)) - 1);
            const auto [column, row] = cellOf(fit.place(point));
            for (int y = std::max(row - span, 0); y <= std::min(row + span, m_size.height - 1); ++y) {
                for (int x = std::max(column - span, 0); x <= std::min(column + span, m_size.width - 1); ++x)
                    m_directions[y * m_size.width + x] |= bits;
            }
        }
    }

    /// Of the edges that support it.
    double unclaimedShare(const Fit& fit) const
    {
        const std::uint64_t hits = std::uint64_t{static_cast<std::uint32_t>(fit.raw->lastHits)} << 32U |
                                   static_cast<std::uint32_t>(fit.raw->firstHits);
        int claimed = 0;
        for (std::uint64_t left = hits; left != 0; left &= left - 1) {
            const EdgePoint& point = fit.level->samples[std::countr_zero(left)];
            const auto [column, row] = cellOf(fit.place(point));
            const std::uint16_t taken = m_directions[row * m_size.width + column];
            claimed += taken != 0 ? taken >> directionOf(fit.normal(point)) & 1 : 0;
        }
        return 1 - claimed / std::max(1.0, 1.0 * std::popcount(hits));
    }

private:
    std::pair<int, int> cellOf(Point point) const
    {
        return {static_cast<int>(std::clamp(point.x * m_perCell, 0.0, m_size.width - 1.0)),
                static_cast<int>(std::clamp(point.y * m_perCell, 0.0, m_size.height - 1.0))};
    }

    double m_perCell;
    Size m_size;
    std::vector<std::uint16_t> m_directions;
};

std::vector<Fit> bestFirst(const FittedTemplates& fitted)
{
    std::vector<Fit> fits;
    for (const gpu::TemplateFit& raw : fitted.fits) {
        const gpu::TemplatePass& pass = fitted.passes[raw.pass];
        Fit fit{&raw,
                &pass,
                &fitted.models[pass.model].levels.at(modelLevelOf(pass, pass.judgedLevel)),
                {raw.pose.x, raw.pose.y},
                {raw.pose.a, raw.pose.b}};
        fit.merit = meritOf(fit);
        fits.push_back(fit);
    }
    std::ranges::sort(fits, std::greater{}, [](const Fit& fit) {
        return std::tie(fit.merit, fit.hub.y, fit.hub.x, fit.turn.x, fit.turn.y, fit.pass, fit.raw->polarity);
    });
    return fits;
}

Match matchOf(const Fit& fit, const TemplateModel& model)
{
    const double scale = length(fit.turn);
    // What lies outside the picture counts half against it.
    return {fit.hub - turned(model.outline->hub, fit.turn),  angleOf(fit.turn),    scale,          scale * model.bounds,
            2 * fit.raw->supported / (1 + fit.raw->visible), scale * model.length, fit.pass->model};
}

void applyRanges(Candidate& candidate, const KindParams<Match>& params)
{
    const auto& match = std::get<Match>(candidate.shape);
    requireAtLeast(candidate, {"template-scale", "scale", match.scale, params.scales.from}, scaleSlack * match.scale);
    requireAtMost(candidate, {"template-scale", "scale", match.scale, params.scales.to}, scaleSlack * match.scale);
    const double half = sweepOf(params.angles) / 2;
    if (!candidate.rejection &&
        std::abs(std::remainder(match.angleDeg - params.angles.from - half, 360)) > half + angleSlack)
        candidate.rejection = {"template-angles", "", match.angleDeg, 0};
}

} // namespace

std::vector<Proposal> judgeMatches(const FittedTemplates& fitted, const Params& resolved, Size frame)
{
    // With no more of its edges left to it, a match is another's outline again, or pieced together from several.
    constexpr double minOwnShare = 0.65;
    const std::vector<Fit> fits = bestFirst(fitted);
    if (fits.empty())
        return {};
    const KindParams<Match>& params = resolved.of<Match>();
    DirectedClaims claims(frame, std::ranges::min(fits, {}, &Fit::claimWidth).claimWidth());
    std::vector<Proposal> proposals;
    for (const Fit& fit : fits) {
        const double ownShare = claims.unclaimedShare(fit);
        if (ownShare <= minOwnShare)
            continue;
        const Match match = matchOf(fit, fitted.models[fit.pass->model]);
        Proposal& proposal = proposals.emplace_back(Proposal{{match, significanceOf(fit, fitted, frame)}});
        applyRanges(proposal, params);
        requireAtLeast(proposal, {"template-score", "score", match.score, params.score.value_or(0)});
        requireAtLeast(proposal, {"significance", "significance", proposal.significance, minSignificance(resolved)});
        if (!proposal.rejection)
            claims.add(fit);
    }
    return proposals;
}

} // namespace houghscope
