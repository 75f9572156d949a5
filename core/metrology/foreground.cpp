#include "core/metrology/foreground.h"

#include "core/gauge/statistics.h"
#include "core/levels.h"

#include <map>

namespace houghscope {
namespace {

constexpr int maxCellsAlongSide = 200;
constexpr int probeCount = 16; ///< Along an outline.
/// An object differs from the ground by this share of the part's contrast, by this share of the range from black to
/// white, and by this many times the ground's own spread.
constexpr double minForegroundShare = 0.3;
constexpr double minRangeShare = 0.06;
constexpr double minGroundSigmas = 5;
/// A second part has this share of the first's area.
constexpr double minAreaShare = 0.05;

double rangeOf(const Frame& frame)
{
    return frame.deep ? (frame.deep->applied.white - frame.deep->applied.black) / frame.deep->nominal.white : 1;
}

} // namespace

Foreground::Foreground(const Result& result, const Gauge& gauge, double contrast)
    : m_gauge(&gauge)
    , m_step(1 + (std::max(result.frame.size.width, result.frame.size.height) - 1) / maxCellsAlongSide)
    , m_width(3 + (result.frame.size.width - 1) / m_step)
    , m_height(3 + (result.frame.size.height - 1) / m_step)
    , m_cells(static_cast<std::size_t>(m_width) * m_height, OutOfView)
{
    const auto count = static_cast<int>(m_cells.size());
    std::vector<double> levels(count);
    for (int cell = 0; cell < count; ++cell) {
        if (const std::optional<double> level = gauge.levelAt(placeOf(cell))) {
            levels[cell] = *level;
            m_cells[cell] = Ground;
        }
    }
    std::vector<double> border;
    for (int cell = 0; cell < count; ++cell) {
        if (m_cells[cell] == Ground && isOnBorder(cell))
            border.push_back(levels[cell]);
    }
    const double ground = medianOf(border);
    for (double& level : border)
        level -= ground;
    const double threshold = std::max({minForegroundShare * contrast, minRangeShare * rangeOf(result.frame),
                                       minGroundSigmas * robustSigmaOf(std::move(border))});
    for (int cell = 0; cell < count; ++cell) {
        if (m_cells[cell] == Ground && std::abs(levels[cell] - ground) > threshold)
            m_cells[cell] = Unlabelled;
    }
    for (int cell = 0; cell < count; ++cell) {
        if (m_cells[cell] == Unlabelled)
            m_objects.push_back(flooded(cell, static_cast<int>(m_objects.size())));
    }
}

std::optional<Circle> Foreground::largestObject(double minArea) const
{
    std::optional<Circle> bounds;
    for (const Object& object : m_objects) {
        if (!object.isCutOff && object.area >= minArea) {
            minArea = object.area;
            bounds = object.hull.bounds();
        }
    }
    return bounds;
}

std::optional<std::size_t> Foreground::holderOf(std::span<const Curve> outlines) const
{
    std::map<std::size_t, std::size_t> counts;
    for (const Curve& outline : outlines) {
        for (const std::size_t object : objectsAlong(outline))
            ++counts[object];
    }
    const auto best = std::ranges::max_element(
        counts, {}, [&](const auto& entry) { return std::pair(entry.second, m_objects[entry.first].area); });
    return best != counts.end() && 2 * best->second > outlines.size() ? std::optional(best->first) : std::nullopt;
}

bool Foreground::touches(const Curve& outline, std::size_t object) const
{
    return std::ranges::binary_search(objectsAlong(outline), object);
}

std::optional<Point> Foreground::otherObject(std::span<const Curve> outlines) const
{
    const std::optional<std::size_t> holder = holderOf(outlines);
    if (!holder)
        return std::nullopt;
    Object own = m_objects[*holder];
    for (const Curve& outline : outlines) {
        for (int i = 0; i <= probeCount; ++i)
            own.hull.add(m_gauge->toPicture(pointOn(outline, static_cast<double>(i) / probeCount).position));
    }
    for (std::size_t i = 0; i < m_objects.size(); ++i) {
        const Object& object = m_objects[i];
        if (object.isCutOff || object.area < minAreaShare * own.area)
            continue;
        // A groove or a reflection may cut a part in pieces.
        const Point centre = object.hull.bounds().centre;
        if (!own.hull.contains(centre) && std::ranges::none_of(outlines, [&](auto& one) { return touches(one, i); }))
            return centre;
    }
    return std::nullopt;
}

Point Foreground::placeOf(int cell) const
{
    const int row = cell / m_width;
    return m_step * Point{cell % m_width - 1.0, row - 1.0};
}

bool Foreground::isOnBorder(int cell) const
{
    return std::ranges::any_of(neighboursOf(cell), [&](int other) { return m_cells[other] == OutOfView; });
}

Foreground::Object Foreground::flooded(int seed, int label)
{
    Object object;
    std::vector<int> open{seed};
    m_cells[seed] = label;
    while (!open.empty()) {
        const int cell = open.back();
        open.pop_back();
        object.area += m_step * m_step;
        for (const int other : neighboursOf(cell)) {
            if (m_cells[other] == Unlabelled) {
                m_cells[other] = label;
                open.push_back(other);
            } else if (m_cells[other] != label) {
                object.hull.add(placeOf(cell));
                object.isCutOff = object.isCutOff || m_cells[other] == OutOfView;
            }
        }
    }
    return object;
}

std::vector<std::size_t> Foreground::objectsAlong(const Curve& outline) const
{
    std::vector<std::size_t> objects;
    for (int i = 0; i < probeCount; ++i) {
        const Point at = 1.0 / m_step * m_gauge->toPicture(pointOn(outline, (i + 0.5) / probeCount).position);
        const bool isOnGrid = at.x >= 0 && at.y >= 0 && at.x <= m_width - 3 && at.y <= m_height - 3;
        if (!isOnGrid)
            continue;
        for (const int cell :
             neighboursOf(static_cast<int>((std::lround(at.y) + 1) * m_width + std::lround(at.x) + 1))) {
            if (m_cells[cell] >= 0)
                objects.push_back(m_cells[cell]);
        }
    }
    std::ranges::sort(objects);
    objects.erase(std::ranges::unique(objects).begin(), objects.end());
    return objects;
}

} // namespace houghscope
