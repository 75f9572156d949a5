#include "core/region.h"

#include "core/error.h"
#include "core/grouping_params.h"
#include "core/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace houghscope {
namespace {

constexpr std::array<std::string_view, 3> shapeKeys{"rect", "ellipse", "polygon"};
constexpr double maxCoordinate = 1e6;

Region parseRegion(std::string_view text)
{
    const std::string quoted = "'" + std::string(text) + "'";
    const std::size_t equals = text.rfind('=');
    const auto parts = split(text.substr(equals + 1), ':');
    const auto* key = parts.size() == 2 ? std::ranges::find(shapeKeys, parts[0]) : shapeKeys.end();
    if (key == shapeKeys.end())
        throw ParamError(quoted + " is not rect:X1,Y1,X2,Y2, ellipse:X1,Y1,X2,Y2 or polygon:X,Y,X,Y,X,Y...");

    Region region{static_cast<Region::Shape>(key - shapeKeys.begin()), {}};
    if (equals != std::string_view::npos)
        region.name = checkedName(text.substr(0, equals));
    const auto numbers = split(parts[1], ',');
    if (region.shape == Region::Shape::Polygon) {
        if (numbers.size() < 6 || numbers.size() % 2 != 0)
            throw ParamError(quoted + " needs X,Y for each of at least three corners");
    } else if (numbers.size() != 4) {
        throw ParamError(quoted + " needs four numbers, two opposite corners");
    }
    for (std::size_t i = 0; i < numbers.size(); i += 2) {
        const Point point{parseNumber(numbers[i]), parseNumber(numbers[i + 1])};
        if (std::max(std::abs(point.x), std::abs(point.y)) > maxCoordinate)
            throw ParamError(quoted + " has a coordinate beyond " + formatNumber(maxCoordinate));
        region.points.push_back(point);
    }
    return region;
}

} // namespace

std::string checkedName(std::string_view name)
{
    constexpr std::size_t maxBytes = 200;
    name = trimmed(name);
    if (name.empty() || name.size() > maxBytes ||
        std::ranges::any_of(name, [](unsigned char c) { return c < ' ' || c == ';' || c == '='; }))
        throw ParamError("a name must be one short line, without ; or =");
    return std::string(name);
}

std::vector<Region> Wells::regions() const
{
    // The step along a row, as the complex quotient of the diagonal and the same diagonal counted in wells.
    const Point diagonal{columns - 1.0, rows - 1.0};
    const Point step = 1 / dot(diagonal, diagonal) * turned(last - first, {diagonal.x, -diagonal.y});
    const Point half{length(step) / 2, length(step) / 2};
    constexpr int letters = 26;
    std::vector<Region> wells;
    for (int row = 0; row < rows; ++row) {
        const std::string letter = std::string(row / letters, 'A') + static_cast<char>('A' + row % letters);
        for (int column = 0; column < columns; ++column) {
            const Point centre = first + column * step + row * perpendicular(step);
            wells.push_back(
                {Region::Shape::Ellipse, {centre - half, centre + half}, letter + std::to_string(column + 1)});
        }
    }
    return wells;
}

std::vector<Region> parseRegions(std::string_view text)
{
    std::vector<Region> regions;
    for (const std::string_view part : split(text, ';')) {
        if (!part.empty())
            regions.push_back(parseRegion(part));
    }
    return regions;
}

std::string formatRegions(const std::vector<Region>& regions)
{
    std::vector<std::string> parts;
    for (const Region& region : regions) {
        std::vector<std::string> corners;
        corners.reserve(region.points.size());
        for (const Point& point : region.points)
            corners.push_back(formatNumber(point.x) + "," + formatNumber(point.y));
        parts.push_back((region.name.empty() ? "" : region.name + "=") +
                        std::string(shapeKeys.at(static_cast<std::size_t>(region.shape))) + ":" + joined(corners, ","));
    }
    return joined(parts, ";");
}

} // namespace houghscope
