#include "core/shapes/template/search_plan.h"

#include "core/error.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace houghscope {
namespace {

// Edges mark the cells within about one of their own. So a template is so many cells from its hub to its rim, and the
// steps of angle and scale move that rim by under two.
constexpr double cellsToRim = 10;
constexpr double cellsAStep = 1.75;
constexpr double scaleStep = 1.23;
constexpr double minCell = 1.5;
constexpr double maxAngleStep = 360.0 / int{gpu::TemplateDirections};
/// Edges vote on the coarsest level where the template has this radius, and judge on the finest where it has no more
/// than that. Real things differ from their template by a share of its size.
constexpr double toleranceShare = 0.06;
constexpr double minTolerance = 1.4;
constexpr double maxTolerance = 5;
constexpr double minVotingRadius = 12;
constexpr double maxJudgedRadius = 80;

gpu::TemplatePoints packed(const std::vector<EdgePoint>& samples)
{
    double meanSquare = 0;
    for (const EdgePoint& sample : samples)
        meanSquare += sample.height * sample.height / static_cast<double>(samples.size());
    gpu::TemplatePoints points{};
    for (const EdgePoint& sample : samples) {
        const int i = points.count++;
        points.x[i] = static_cast<float>(sample.position.x);
        points.y[i] = static_cast<float>(sample.position.y);
        points.normalX[i] = static_cast<float>(sample.normal.x);
        points.normalY[i] = static_cast<float>(sample.normal.y);
        points.strength[i] = static_cast<float>(sample.height * sample.height / meanSquare);
    }
    return points;
}

/// Chooses the levels and lays out the planes.
void layOut(gpu::TemplatePass& pass, double scale, const Layout& layout)
{
    const double radius = scale * pass.radius;
    pass.pointsAtFull = pass.firstPoints - static_cast<int>(std::lround(std::log2(scale)));
    const int coarsest = std::clamp(pass.lastPoints - pass.pointsAtFull, 0, layout.levelCount() - 1);
    pass.votingLevel = std::clamp(static_cast<int>(std::floor(std::log2(radius / minVotingRadius))), 0, coarsest);
    pass.judgedLevel =
        std::clamp(static_cast<int>(std::ceil(std::log2(radius / maxJudgedRadius))), 0, pass.votingLevel);

    pass.tolerance = static_cast<float>(
        std::clamp(toleranceShare * std::ldexp(radius, -pass.judgedLevel), minTolerance, maxTolerance));

    const gpu::Level& level = layout.levels.at(pass.votingLevel);
    const double cell = std::max(minCell, std::ldexp(radius, -pass.votingLevel) / cellsToRim);
    const auto cellsIn = [cell](double pixels) { return static_cast<int>(std::ceil(pixels / cell)); };
    pass.cell = static_cast<float>(cell);
    pass.perCell = static_cast<float>(1 / cell);
    pass.columns = divideUp(cellsIn(level.width), gpu::VoteRun) * gpu::VoteRun;
    pass.rows = cellsIn(level.height);
    // A coarse level's edges may lie a little beyond the fine ones.
    pass.margin = cellsIn(std::ldexp(radius, -pass.votingLevel)) + 4;
    pass.stride = divideUp(pass.columns + 2 * pass.margin, gpu::VoteRun) * gpu::VoteRun;
    pass.planeSize = pass.stride * (pass.rows + 2 * pass.margin);
}

void addRows(SearchPlan& plan, gpu::TemplatePass& pass, const TemplateModel& model, double scale, Interval angles)
{
    const double toCells = std::ldexp(scale, -pass.votingLevel) / pass.cell;
    const double step = std::min(maxAngleStep, toDegrees(cellsAStep / (toCells * pass.radius)));
    const double sweep = sweepOf(angles);
    const std::vector<EdgePoint>& samples = model.levels.at(modelLevelOf(pass, pass.votingLevel)).samples;
    pass.anglesWrap = sweep >= 360 ? 1 : 0;
    pass.angles = std::max(1, static_cast<int>(std::ceil(sweep / step)));
    pass.firstRow = static_cast<int>(plan.turns.size());
    pass.voters = std::min<int>(static_cast<int>(samples.size()), gpu::MaxVoters);
    if (1.0 * pass.planeSize * std::max<int>(pass.angles, gpu::TemplateDirections) > std::numeric_limits<int>::max())
        throw LimitError("the picture is too large for so small a template; shrink the range of scales or crop it");

    for (int angle = 0; angle < pass.angles; ++angle) {
        const Point turn = unitVector(angles.from + (angle + (pass.anglesWrap != 0 ? 0 : 0.5)) * sweep / pass.angles);
        plan.turns.push_back({{static_cast<float>(scale * turn.x), static_cast<float>(scale * turn.y)}});
        const auto cellOf = [&](double along) {
            return pass.margin + std::clamp(static_cast<int>(std::lround(toCells * along)), -pass.margin, pass.margin);
        };
        plan.table.resize(plan.turns.size() * gpu::TableRow);
        const std::span<int> row = std::span(plan.table).last(gpu::TableRow);
        for (int i = 0; i < pass.voters; ++i) {
            const Point arm = turned(samples[i].position, turn);
            const int offset = cellOf(arm.y) * pass.stride + cellOf(arm.x);
            row[i] = directionOf(turned(samples[i].normal, turn)) * pass.planeSize + offset;
            row[gpu::MaxVoters + i] = offset;
        }
    }
}

} // namespace

double sweepOf(Interval angles)
{
    const double sweep = angles.to - angles.from;
    return sweep >= 0 ? std::min(sweep, 360.0) : sweep - 360 * std::floor(sweep / 360);
}

int directionOf(Point normal)
{
    const long nearest = std::lround(toDegrees(std::atan2(normal.y, normal.x)) / maxAngleStep);
    return static_cast<int>(nearest + gpu::TemplateDirections) % gpu::TemplateDirections;
}

int modelLevelOf(const gpu::TemplatePass& pass, int level)
{
    return std::clamp(pass.pointsAtFull + level, pass.firstPoints, pass.lastPoints) - pass.firstPoints;
}

SearchPlan planSearch(std::span<const TemplateModel> models, Interval scales, Interval angles, const Layout& layout)
{
    const double ratio = scales.to / scales.from;
    const int passCount = std::max(1, static_cast<int>(std::ceil(std::log(ratio) / std::log(scaleStep))));
    SearchPlan plan;
    for (int number = 0; const TemplateModel& model : models) {
        gpu::TemplatePass pass{};
        pass.model = number++;
        pass.radius = static_cast<float>(model.radius);
        pass.firstPoints = static_cast<int>(plan.points.size());
        for (const ModelLevel& level : model.levels)
            plan.points.push_back(packed(level.samples));
        pass.lastPoints = static_cast<int>(plan.points.size()) - 1;
        for (int i = 0; i < passCount; ++i) {
            const double scale = scales.from * std::pow(ratio, (i + 0.5) / passCount);
            layOut(pass, scale, layout);
            addRows(plan, pass, model, scale, angles);
            plan.passes.push_back(pass);
        }
    }
    return plan;
}

} // namespace houghscope
