#include "core/calibration.h"
#include "core/error.h"
#include "core/frame.h"
#include "core/geometry/least_squares.h"
#include "core/text.h"

#include <algorithm>
#include <limits>

namespace houghscope {
namespace {

using Side = Point PlaneMark::*;

constexpr std::size_t maxMarks = 100;
constexpr double farthest = 1e9;
/// Of the marks' spread. Nearer to a line than this, a click's error would decide the plane.
constexpr double minOffset = 0.01;
/// Likewise. A mark that the fit leaves further off has been given the wrong position.
constexpr double maxMisfit = 0.2;
/// How far a careful click may be off: in pixels, or on a large picture as a share of the marks' spread.
constexpr double clickPixels = 2;
constexpr double clickShare = 0.005;
/// How much more than at the marks a pixel may be stretched, and how many more pixels there may be.
constexpr double maxGrowth = 3;

Point centroidOf(std::span<const PlaneMark> marks, Side side)
{
    Point sum;
    for (const PlaneMark& mark : marks)
        sum = sum + mark.*side;
    return 1 / static_cast<double>(marks.size()) * sum;
}

/// Hartley's: the centroid goes to the origin, and the mean distance from it becomes 1.
Homography normalisation(std::span<const PlaneMark> marks, Side side)
{
    const Point centroid = centroidOf(marks, side);
    double spread = 0;
    for (const PlaneMark& mark : marks)
        spread += distance(mark.*side, centroid) / static_cast<double>(marks.size());
    const double scale = 1 / std::max(spread, 1 / farthest);
    return Homography::similarity(scale, 0, -scale * centroid);
}

/// A plane needs four points of which no three are in line, so no line may hold all but one.
void requireSpread(std::span<const PlaneMark> marks, Side side, const std::string& where)
{
    const Homography normalised = normalisation(marks, side);
    const auto at = [&](std::size_t i) { return normalised(marks[i].*side); };
    for (std::size_t j = 1; j < marks.size(); ++j) {
        for (std::size_t i = 0; i < j; ++i) {
            if (distance(at(i), at(j)) < minOffset)
                throw ParamError("points " + std::to_string(i + 1) + " and " + std::to_string(j + 1) +
                                 " are at the same place " + where);
        }
    }
    // Such a line passes through the first point or the second.
    for (std::size_t i = 0; i < 2; ++i) {
        for (std::size_t j = i + 1; j < marks.size(); ++j) {
            std::vector<std::string> inLine;
            for (std::size_t k = 0; k < marks.size(); ++k) {
                if (std::abs(cross(normalized(at(j) - at(i)), at(k) - at(i))) < minOffset)
                    inLine.push_back(std::to_string(k + 1));
            }
            if (inLine.size() + 1 >= marks.size())
                throw ParamError("points " + joined(inLine, ", ") + " are collinear " + where +
                                 "; give four with no three on one line");
        }
    }
}

Point parsePosition(std::string_view text, std::size_t number)
{
    const std::string place = "point " + std::to_string(number) + ": ";
    const auto numbers = split(text, ',');
    if (numbers.size() != 2)
        throw ParamError(place + "'" + std::string(text) + "' is not two numbers with a comma between");
    try {
        const Point point{parseNumber(numbers[0]), parseNumber(numbers[1])};
        if (std::max(std::abs(point.x), std::abs(point.y)) > farthest)
            throw ParamError("a coordinate is beyond " + formatNumber(farthest));
        return point;
    } catch (const ParamError& error) {
        throw ParamError(place + error.what());
    }
}

struct Bounds {
    Point low{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
    Point high = -1 * low;

    void add(Point point)
    {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
};

/// As fitPlane(), but never a mirror image: a drawing's y points up.
Homography fitUnmirrored(std::span<const PlaneMark> marks)
{
    const Homography toWorld = fitPlane(marks);
    return toWorld.mirrors() ? Homography{{1, 0, 0, 0, -1, 0, 0, 0, 1}} * toWorld : toWorld;
}

Rectification framing(const Homography& toWorld, const Bounds& bounds, double pixelSize, Size frame)
{
    const Point extent = bounds.high - bounds.low;
    const double maxPixels = std::min(maxGrowth * static_cast<double>(frame.area()), 0.9 * maxFramePixels);
    const double scale = std::min(
        {1 / pixelSize, std::sqrt(maxPixels / (extent.x * extent.y)), maxFrameSide / std::max(extent.x, extent.y)});
    const auto side = [scale](double real) { return std::max(1, static_cast<int>(std::lround(scale * real))); };
    return {Homography::similarity(scale, 0, -scale * bounds.low - Point{0.5, 0.5}) * toWorld,
            {side(extent.x), side(extent.y)}};
}

} // namespace

std::vector<PlaneMark> parsePlane(std::string_view text)
{
    std::vector<PlaneMark> marks;
    for (const std::string_view part : split(text, ';')) {
        if (part.empty())
            continue;
        const std::size_t number = marks.size() + 1;
        const auto sides = split(part, '=');
        if (sides.size() != 2)
            throw ParamError("point " + std::to_string(number) + ": '" + std::string(part) + "' is not X,Y=U,V");
        if (number > maxMarks)
            throw ParamError("give at most " + std::to_string(maxMarks) + " points");
        marks.push_back({parsePosition(sides[0], number), parsePosition(sides[1], number)});
    }
    if (!marks.empty())
        fitPlane(marks);
    return marks;
}

std::string formatPlane(const std::vector<PlaneMark>& marks)
{
    const auto format = [](Point point) { return formatNumber(point.x) + "," + formatNumber(point.y); };
    std::vector<std::string> parts(marks.size());
    std::ranges::transform(marks, parts.begin(),
                           [&](const PlaneMark& mark) { return format(mark.picture) + "=" + format(mark.world); });
    return joined(parts, ";");
}

Homography fitPlane(std::span<const PlaneMark> marks)
{
    if (marks.size() < 4)
        throw ParamError("give four or more points, not " + std::to_string(marks.size()));
    requireSpread(marks, &PlaneMark::picture, "in the picture");
    requireSpread(marks, &PlaneMark::world, "in their real positions");

    // In a true view the centroid is not on the horizon, so the last entry can be fixed at 1.
    const Homography fromPicture = normalisation(marks, &PlaneMark::picture);
    const Homography fromWorld = normalisation(marks, &PlaneMark::world);
    LeastSquares fit(8);
    for (const PlaneMark& mark : marks) {
        const auto [x, y] = fromPicture(mark.picture);
        const auto [u, v] = fromWorld(mark.world);
        fit.add({x, y, 1, 0, 0, 0, -u * x, -u * y}, u);
        fit.add({0, 0, 0, x, y, 1, -v * x, -v * y}, v);
    }
    const auto solution = fit.solve();
    Homography normalised;
    if (solution)
        std::ranges::copy(solution->values, normalised.matrix.begin());
    const auto isInView = [&](const PlaneMark& mark) {
        const Point at = fromPicture(mark.picture);
        return normalised.depth(at) > minOffset && normalised.scaleAt(at) > minOffset &&
               distance(normalised(at), fromWorld(mark.world)) < maxMisfit;
    };
    if (!solution || !std::ranges::all_of(marks, isInView))
        throw ParamError("no view of a plane puts the points there; check that their real positions are in the same "
                         "order as they are");
    return fromWorld.inverse() * normalised * fromPicture;
}

double planeMisfit(std::span<const PlaneMark> marks)
{
    const Homography toWorld = fitPlane(marks);
    double worst = 0;
    for (const PlaneMark& mark : marks)
        worst = std::max(worst, distance(toWorld(mark.picture), mark.world));
    return marks.size() > 4 ? worst : 0;
}

bool marksAgree(std::span<const PlaneMark> marks)
{
    const double spread = 1 / normalisation(marks, &PlaneMark::picture).scaleAt({});
    const double tolerance = std::max(clickPixels, clickShare * spread);
    const Homography toPicture = fitPlane(marks).inverse();
    return std::ranges::all_of(
        marks, [&](const PlaneMark& mark) { return distance(toPicture(mark.world), mark.picture) <= tolerance; });
}

std::optional<PlaneOutlier> planeOutlier(std::span<const PlaneMark> marks)
{
    constexpr std::size_t minMarks = 6;
    constexpr double minGain = 4; // Under an uncorrected lens, leaving out any far mark gains a little.
    if (marks.size() < minMarks)
        return std::nullopt;
    const double misfit = planeMisfit(marks);
    std::vector<PlaneOutlier> suspects;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        std::vector<PlaneMark> others(marks.begin(), marks.end());
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
        try {
            if (marksAgree(others) && minGain * planeMisfit(others) < misfit)
                suspects.push_back({i, fitPlane(others)(marks[i].picture)});
        } catch (const ParamError&) {
            continue; // Without this mark there is no plane.
        }
    }
    return suspects.size() == 1 ? std::optional(suspects.front()) : std::nullopt;
}

Rectification rectifyFrame(std::span<const PlaneMark> marks, Size frame)
{
    constexpr int steps = 32;
    const Homography toWorld = fitUnmirrored(marks);
    const Point centroid = centroidOf(marks, &PlaneMark::picture);
    const double pixelSize = toWorld.scaleAt(centroid);
    double largestPixel = maxGrowth * pixelSize;
    for (const PlaneMark& mark : marks)
        largestPixel = std::max(largestPixel, toWorld.scaleAt(mark.picture));

    Bounds bounds;
    bounds.add(toWorld(centroid));
    for (int row = 0; row <= steps; ++row) {
        for (int column = 0; column <= steps; ++column) {
            const Point point{frame.width * column / double{steps} - 0.5, frame.height * row / double{steps} - 0.5};
            if (toWorld.depth(point) > 0 && toWorld.scaleAt(point) <= largestPixel)
                bounds.add(toWorld(point));
        }
    }
    return framing(toWorld, bounds, pixelSize, frame);
}

Rectification rectifyView(std::span<const PlaneMark> marks, Size frame)
{
    Bounds real;
    for (const PlaneMark& mark : marks)
        real.add(mark.world);
    const auto isCorner = [&](const PlaneMark& mark) {
        return (mark.world.x == real.low.x || mark.world.x == real.high.x) &&
               (mark.world.y == real.low.y || mark.world.y == real.high.y);
    };
    if (!std::ranges::all_of(marks, isCorner))
        return rectifyFrame(marks, frame);

    const Homography toWorld = fitUnmirrored(marks);
    Bounds bounds;
    for (const PlaneMark& mark : marks)
        bounds.add(toWorld(mark.picture));
    return framing(toWorld, bounds, toWorld.scaleAt(centroidOf(marks, &PlaneMark::picture)), frame);
}

} // namespace houghscope
