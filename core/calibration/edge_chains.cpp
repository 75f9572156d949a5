#include "core/calibration/edge_chains.h"

#include "core/geometry.h"
#include "core/geometry/line_moments.h"
#include "core/geometry/point_grid.h"

#include <algorithm>

namespace houghscope {
namespace {

struct Piece {
    Point centre;
    Point direction;
};

/// Frame grabbers and scanners leave a rim, which is straight whatever the lens does.
bool isNearBorder(Point point, Size frame)
{
    constexpr double rim = 8;
    return std::min({point.x, point.y, frame.width - 1 - point.x, frame.height - 1 - point.y}) < rim;
}

/// Cuts the edges into straight pieces of about this length.
std::vector<Piece> piecesOf(std::span<const EdgePoint> edges, Size frame, double pieceLength)
{
    constexpr double neighbourTolerance = 2;
    constexpr double roughest = 0.35;
    const double minAgreement = std::cos(toRadians(15));
    std::vector<Point> positions(edges.size());
    std::ranges::transform(edges, positions.begin(), &EdgePoint::position);
    const PointGrid grid(positions, frame);

    std::vector<Piece> pieces;
    std::vector<bool> isTaken(edges.size());
    for (std::size_t seed = 0; seed < edges.size(); ++seed) {
        if (isTaken[seed] || isNearBorder(positions[seed], frame))
            continue;
        isTaken[seed] = true;
        std::vector<std::size_t> members{seed};
        Point normals = edges[seed].normal;
        LineMoments moments;
        for (std::size_t next = 0; next < members.size() && static_cast<double>(next) < pieceLength; ++next) {
            const Point from = positions[members[next]];
            grid.forEachNear(from, neighbourTolerance, [&](std::size_t i) {
                if (isTaken[i] || length(positions[i] - from) > neighbourTolerance ||
                    dot(edges[i].normal, normals) <= minAgreement * length(normals))
                    return;
                isTaken[i] = true;
                members.push_back(i);
                normals = normals + edges[i].normal;
            });
        }
        const auto count = static_cast<double>(members.size());
        if (count < pieceLength / 2)
            continue;
        for (const std::size_t i : members)
            moments.add(positions[i], positions[i], 1);
        const Piece piece{moments.centre(), moments.direction(perpendicular(normals))};
        double squares = 0;
        for (const std::size_t i : members)
            squares += std::pow(cross(piece.direction, positions[i] - piece.centre), 2);
        if (squares <= count * roughest * roughest && !isNearBorder(piece.centre, frame))
            pieces.push_back(piece);
    }
    return pieces;
}

using Neighbours = std::array<std::optional<std::size_t>, 2>;

/// For each piece, the nearest that continues it backwards and the nearest that continues it forwards.
std::vector<Neighbours> continuations(const std::vector<Piece>& pieces, Size frame, double tolerance)
{
    const double maxTurn = std::sin(toRadians(4));
    constexpr double maxOffset = 1;
    std::vector<Point> centres(pieces.size());
    std::ranges::transform(pieces, centres.begin(), &Piece::centre);
    const PointGrid grid(centres, frame);

    std::vector<Neighbours> neighbours(pieces.size());
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Piece& piece = pieces[i];
        std::array<double, 2> nearest{tolerance, tolerance};
        grid.forEachNear(piece.centre, tolerance, [&](std::size_t j) {
            const Point step = centres[j] - piece.centre;
            const Point other = std::copysign(1.0, dot(piece.direction, pieces[j].direction)) * pieces[j].direction;
            const std::size_t way = dot(step, piece.direction) > 0 ? 1 : 0;
            if (j == i || length(step) >= nearest.at(way) || std::abs(cross(piece.direction, other)) > maxTurn ||
                std::abs(cross(normalized(piece.direction + other), step)) > maxOffset)
                return;
            nearest.at(way) = length(step);
            neighbours[i].at(way) = j;
        });
    }
    return neighbours;
}

} // namespace

std::vector<PointChain> longEdgeChains(std::span<const EdgePoint> edges, Size frame)
{
    constexpr std::size_t fewestPieces = 5;
    const double diagonal = std::hypot(frame.width, frame.height);
    const double pieceLength = std::clamp(diagonal / 80, 14.0, 40.0);
    const std::vector<Piece> pieces = piecesOf(edges, frame, pieceLength);
    const std::vector<Neighbours> neighbours = continuations(pieces, frame, 3.5 * pieceLength);

    std::vector<PointChain> chains;
    std::vector<bool> isTaken(pieces.size());
    for (std::size_t first = 0; first < pieces.size(); ++first) {
        std::vector<std::size_t> members;
        if (!isTaken[first])
            members.push_back(first);
        isTaken[first] = true;
        PointChain chain;
        double span = 0;
        for (std::size_t next = 0; next < members.size(); ++next) {
            const std::size_t i = members[next];
            for (const Point& earlier : chain)
                span = std::max(span, length(pieces[i].centre - earlier));
            chain.push_back(pieces[i].centre);
            for (const auto& j : neighbours[i]) {
                if (j && !isTaken[*j] && std::ranges::count(neighbours[*j], i) > 0) {
                    isTaken[*j] = true;
                    members.push_back(*j);
                }
            }
        }
        if (chain.size() >= fewestPieces && span >= diagonal / 10)
            chains.push_back(std::move(chain));
    }
    return chains;
}

} // namespace houghscope
