// ImageJ's .roi files, as ij.io.RoiDecoder documents them, in a zip archive without compression.
#include "core/error.h"
#include "core/export.h"
#include "core/gauge/hull.h"
#include "core/kind.h"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

namespace houghscope {
namespace {

enum class RoiType : std::uint8_t { Polygon = 0, Oval = 2, Line = 3, Polyline = 5 };

struct Roi {
    RoiType type;
    std::vector<Point> points; ///< For an oval, the corners of its box.
};

std::string littleEndian(std::uint64_t value, int bytes)
{
    std::string text;
    for (int i = 0; i < bytes; ++i)
        text += static_cast<char>(value >> (8 * i) & 255U);
    return text;
}

std::string bigEndian(std::int64_t value, int bytes)
{
    std::string text = littleEndian(value, bytes);
    std::ranges::reverse(text);
    return text;
}

std::string bigEndian(double value)
{
    return bigEndian(std::bit_cast<std::uint32_t>(static_cast<float>(value)), 4);
}

/// For a match, the farthest point of its outline in each direction from its hub.
std::vector<Point> rimOf(const std::vector<EdgeChain>& chains)
{
    constexpr int sectors = 72;
    Hull hull;
    for (const EdgePoint& point : std::views::join(chains))
        hull.add(point.position);
    const Point hub = hull.bounds().centre;
    std::vector<Point> rim(sectors, hub);
    for (const EdgePoint& point : std::views::join(chains)) {
        const Point arm = point.position - hub;
        Point& farthest = rim[std::lround(toDegrees(std::atan2(arm.y, arm.x)) * sectors / 360 + sectors) % sectors];
        farthest = length(arm) > length(farthest - hub) ? point.position : farthest;
    }
    std::erase(rim, hub);
    return rim;
}

std::optional<Roi> roiOf(const Detection& detection, const Result& result)
{
    const auto* match = std::get_if<Match>(&detection.shape);
    if (match != nullptr && learntOutlineOf(*match, result.resolved) != nullptr)
        return Roi{RoiType::Polygon, rimOf(chainsOf(*match, result.resolved, result.frame.size))};
    const std::optional<Curve> outline =
        detection.extent ? *detection.extent : kindOf(detection.shape).outline(detection.shape, result.frame.size);
    if (!outline)
        return std::nullopt;
    if (const auto* segment = std::get_if<Segment>(&*outline))
        return Roi{RoiType::Line, {segment->from, segment->to}};
    const auto& arc = std::get<EllipticArc>(*outline);
    if (isClosed(arc) && arc.a == arc.b)
        return Roi{RoiType::Oval, {arc.centre - Point{arc.a, arc.a}, arc.centre + Point{arc.a, arc.a}}};
    constexpr int steps = 72;
    Roi roi{isClosed(arc) ? RoiType::Polygon : RoiType::Polyline, {}};
    for (int step = 0; step < steps + (isClosed(arc) ? 0 : 1); ++step)
        roi.points.push_back(pointOn(arc, 1.0 * step / steps).position);
    return roi;
}

std::string encoded(Roi roi, int slice)
{
    constexpr int version = 228;
    constexpr int subPixelOption = 128;
    constexpr std::size_t optionsOffset = 50;
    // An area's coordinates start at a pixel's corner, and a line's at its centre.
    const bool isArea = roi.type == RoiType::Polygon || roi.type == RoiType::Oval;
    for (Point& point : roi.points)
        point = point + (isArea ? Point{0.5, 0.5} : Point());
    const auto [left, right] = std::ranges::minmax(roi.points | std::views::transform(&Point::x));
    const auto [top, bottom] = std::ranges::minmax(roi.points | std::views::transform(&Point::y));
    const auto whole = [](double value) { return bigEndian(std::llround(value), 2); };
    const bool hasList = roi.type == RoiType::Polygon || roi.type == RoiType::Polyline;

    std::string bytes = "Iout" + bigEndian(version, 2) + littleEndian(static_cast<int>(roi.type), 2) +
                        whole(std::floor(top)) + whole(std::floor(left)) + whole(std::ceil(bottom)) +
                        whole(std::ceil(right)) + bigEndian(hasList ? std::ssize(roi.points) : 0, 2);
    if (!hasList) {
        const Point second = roi.type == RoiType::Oval ? roi.points[1] - roi.points[0] : roi.points[1];
        bytes += bigEndian(roi.points[0].x) + bigEndian(roi.points[0].y) + bigEndian(second.x) + bigEndian(second.y);
        roi.points.clear();
    }
    bytes.resize(optionsOffset);
    bytes += bigEndian(subPixelOption, 2) + bigEndian(0, 4) + bigEndian(slice, 4) + bigEndian(0, 4);
    for (const auto& [coordinate, least] : {std::pair(&Point::x, left), std::pair(&Point::y, top)}) {
        for (const Point& point : roi.points)
            bytes += whole(point.*coordinate - std::floor(least));
    }
    for (const auto coordinate : {&Point::x, &Point::y}) {
        for (const Point& point : roi.points)
            bytes += bigEndian(point.*coordinate);
    }
    return bytes;
}

} // namespace

void RoiSet::add(const Analysis& analysis, int slice)
{
    for (const Detection& detection : analysis.detections) {
        std::string name = (slice > 0 ? std::to_string(slice) + "-" : "") + std::string(kindOf(detection.shape).name) +
                           "-" + std::to_string(detection.number) +
                           (detection.appearance ? "-" + detection.appearance->className : "");
        std::ranges::replace_if(name, [](char c) { return c == '/' || c == '\\'; }, '-');
        if (const std::optional<Roi> roi = roiOf(detection, analysis.result))
            addFile(name + ".roi", encoded(*roi, slice));
    }
}

void RoiSet::addFile(const std::string& name, const std::string& contents)
{
    constexpr int maxFiles = 65'535;
    constexpr int zipVersion = 20;
    constexpr int utf8Flag = 0x800;
    constexpr int firstDay = 0x21; // 1 January 1980.
    if (m_count == maxFiles)
        throw LimitError("a set of ROIs holds at most " + std::to_string(maxFiles) + " shapes; export fewer frames");
    ++m_count;
    const uLong checksum =
        crc32(0, reinterpret_cast<const Bytef*>(contents.data()), static_cast<uInt>(contents.size()));
    const std::string header = littleEndian(zipVersion, 2) + littleEndian(utf8Flag, 2) + littleEndian(0, 4) +
                               littleEndian(firstDay, 2) + littleEndian(checksum, 4) +
                               littleEndian(contents.size(), 4) + littleEndian(contents.size(), 4) +
                               littleEndian(name.size(), 2) + littleEndian(0, 2);
    m_directory += "PK\1\2" + littleEndian(zipVersion, 2) + header + littleEndian(0, 6) + littleEndian(0, 4) +
                   littleEndian(m_files.size(), 4) + name;
    m_files += "PK\3\4" + header + name + contents;
}

std::string RoiSet::zip() const
{
    return m_files + m_directory + "PK\5\6" + littleEndian(0, 4) + littleEndian(m_count, 2) + littleEndian(m_count, 2) +
           littleEndian(m_directory.size(), 4) + littleEndian(m_files.size(), 4) + littleEndian(0, 2);
}

} // namespace houghscope
