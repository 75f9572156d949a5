// Proposes ellipses through single pieces of edge, and through pairs that face each other. A team takes each piece, and
// its lanes share the cells where shorter partners may lie.
#include "kernels/common/least_squares.h"
#include "kernels/common/pieces.h"
#include "kernels/ellipse/shared.h"

typedef struct Conic Conic;
typedef struct EllipseSeed EllipseSeed;

// The least turn, in radians, and share of the outline from which an ellipse is guessed.
#define SEED_TURN 1.4f
#define SEED_SHARE 0.25f
// Partners lie within so many of the longer piece's lengths, up to a limit in pixels. Beyond it, a coarser level
// serves.
#define PARTNER_LENGTHS 3.0f
#define PARTNER_REACH 256.0f
// A shorter piece seeks no partner.
#define PAIRED_LENGTH 10.0f
// The mean curvature of a piece is within this factor of what a conic needs at its middle.
#define BEND_SLACK 4.0f
// A point's error in pixels, and that over a normal's error in radians.
#define POINT_ERROR 0.3f
#define NORMAL_WEIGHT 3.0f

typedef struct {
    EllipseSeed seed;
    float merit;
    int place;
} Proposal;

INLINE bool isBetter(Proposal one, Proposal other)
{
    return one.merit > other.merit || (one.merit == other.merit && one.place < other.place);
}

// From the middles alone. At the ends of any chord of a conic, the curvatures are as the cubes of the sines of the
// angles that the chord makes with the tangents.
INLINE bool mayPair(__global const Piece* own, __global const Piece* other, float reach)
{
    const float2 chord = middleOf(other) - middleOf(own);
    const float near = min(reach, 0.5f * PARTNER_LENGTHS * (own->length + other->length));
    const float depth = -dot2(chord, middleNormalOf(own));
    const float otherDepth = dot2(chord, middleNormalOf(other));
    const float bend = own->turn * other->length * otherDepth * otherDepth * otherDepth;
    const float otherBend = other->turn * own->length * depth * depth * depth;
    return (other->length <= own->length) & (other->polarity == own->polarity) & (dot2(chord, chord) < near * near) &
           (own->turn + other->turn >= SEED_TURN) & (depth > 0) & (bend < BEND_SLACK * otherBend) &
           (otherBend < BEND_SLACK * bend);
}

// Whether no point of `other` lies outside the tangent at the same-numbered point of `own`.
INLINE bool liesWithin(PiecePlaces own, PiecePlaces other)
{
    const float8 height = (other.x - own.x) * own.normalX + (other.y - own.y) * own.normalY;
    const float8 reversed = (other.x.s76543210 - own.x) * own.normalX + (other.y.s76543210 - own.y) * own.normalY;
    return eightBits((height > 0.5f) | (reversed > 0.5f)) == 0;
}

// Adds to the upper triangle of the normal equations of x^2 + y^2 + p (x^2 - y^2) + 2 q x y + d x + e y + f = 0, which
// should hold at each point and stay so along its tangent.
INLINE void addPiece(float8 sums[Unknowns][Unknowns + 1], PiecePlaces piece, float2 origin, float perScale)
{
    const float8 x = (piece.x - origin.x) * perScale;
    const float8 y = (piece.y - origin.y) * perScale;
    const float8 alongX = -NORMAL_WEIGHT * perScale * piece.normalY;
    const float8 alongY = NORMAL_WEIGHT * perScale * piece.normalX;
    const float8 values[] = {x * x - y * y, 2.0f * x * y, x, y, (float8)(1.0f), -(x * x + y * y)};
    const float8 slopes[] = {
        2.0f * (x * alongX - y * alongY), 2.0f * (x * alongY + y * alongX), alongX, alongY, (float8)(0.0f),
        -2.0f * (x * alongX + y * alongY)};
#pragma unroll
    for (int row = 0; row < Unknowns; ++row) {
#pragma unroll
        for (int column = row; column <= Unknowns; ++column)
            sums[row][column] += values[row] * values[column] + slopes[row] * slopes[column];
    }
}

// The squared distances of the points from the conic, with their normals' misfit counted as distance.
INLINE float8 misfits(Conic conic, PiecePlaces piece)
{
    const float2 diagonal = conic.radius + (float2)(-conic.ovalX, conic.ovalX);
    const float8 x = diagonal.x * (piece.x - conic.x) - conic.ovalY * (piece.y - conic.y);
    const float8 y = diagonal.y * (piece.y - conic.y) - conic.ovalY * (piece.x - conic.x);
    const float8 normalX = diagonal.x * x - conic.ovalY * y;
    const float8 normalY = diagonal.y * y - conic.ovalY * x;
    const float area = diagonal.x * diagonal.y - conic.ovalY * conic.ovalY;
    const float8 value = 0.5f * (x * x + y * y - area * area);
    const float8 turn = NORMAL_WEIGHT * (normalX * piece.normalY - normalY * piece.normalX);
    return (value * value + turn * turn) / (normalX * normalX + normalY * normalY + 1e-6f);
}

// Without merit if the pieces lie on no ellipse. They may be the same piece.
INLINE Proposal propose(PiecePlaces one, PiecePlaces other, float length)
{
    Proposal proposal = {.merit = 0};
    const float2 origin = (float2)(sumOf(one.x + other.x), sumOf(one.y + other.y)) * (0.5f / PiecePoints);
    const float8 spreads = (one.x - origin.x) * (one.x - origin.x) + (one.y - origin.y) * (one.y - origin.y) +
                           (other.x - origin.x) * (other.x - origin.x) + (other.y - origin.y) * (other.y - origin.y);
    const float scale = sqrt(sumOf(spreads) * (0.5f / PiecePoints) + 1e-6f);
    float8 sums[Unknowns][Unknowns + 1] = {0};
    addPiece(sums, one, origin, 1.0f / scale);
    addPiece(sums, other, origin, 1.0f / scale);
    float8 rows[Unknowns];
#define SUM(column) sumOf(column < row ? sums[min(column, Unknowns - 1)][row] : sums[row][column])
#pragma unroll
    for (int row = 0; row < Unknowns; ++row)
        rows[row] = (float8)(SUM(0), SUM(1), SUM(2), SUM(3), SUM(4), SUM(5), 0, 0);
    if (!solveRows(rows, 1e-4f))
        return proposal;

    const float p = rows[0].s5, q = rows[1].s5, d = rows[2].s5, e = rows[3].s5;
    const float determinant = 1.0f - (p * p + q * q);
    if (determinant < 3.0f * LEAST_AXIS_RATIO * LEAST_AXIS_RATIO)
        return proposal;
    const float2 centre = (float2)(q * e - (1.0f - p) * d, q * d - (1.0f + p) * e) * (0.5f / determinant);
    const float size = -0.5f * (d * centre.x + e * centre.y) - rows[4].s5;
    if (size <= 0)
        return proposal;
    // The conic's matrix is the square root of size times the inverse of (1 + p, q; q, 1 - p).
    const float root = sqrt(determinant);
    const float factor = scale * sqrt(size / (determinant * (2.0f + 2.0f * root)));
    const Conic conic = {origin.x + scale * centre.x, origin.y + scale * centre.y, factor * (1.0f + root), -factor * p,
                         -factor * q};

    const float error = POINT_ERROR + 0.01f * scale;
    const float misfit = sumOf(misfits(conic, one) + misfits(conic, other)) / (2 * PiecePoints * error * error);
    const float share = min(length / (2.0f * M_PI_F * conic.radius), 1.0f);
    proposal.seed.conic = conic;
    proposal.seed.share = share;
    proposal.merit = share >= SEED_SHARE && misfit < 4.0f ? length / (1.0f + misfit) : 0;
    return proposal;
}

KERNEL seedEllipses(__constant Level* levels, __global const int* pieceList, int pieceCapacity,
                    __global const int* cells, int capacity, __global int* seeds)
{
    // The last is for the piece alone.
    __local Proposal best[PartnerSectors + 1][TEAM_SIZE];
    __global const Piece* pieces = LIST_ITEMS(Piece, pieceList);
    FOR_TEAMS (item, listSize(pieceList, pieceCapacity, seeds)) {
        __global const Piece* own = pieces + item;
        const PiecePlaces places = placesOf(own);
        const Level level = levels[own->level];
        const float2 middle = middleOf(own);
        const float reach = own->length < PAIRED_LENGTH ? 0 : min(PARTNER_LENGTHS * own->length, PARTNER_REACH);
        if (reach == 0 && own->turn < SEED_TURN)
            continue;
        const int2 first = cellAt(level, middle - reach);
        const int2 size = cellAt(level, middle + reach) - first + 1;
        __global const int* heads = cells + firstCell(levels, own->level) + first.y * cellCounts(level).x + first.x;
        for (int sector = 0; sector <= PartnerSectors; ++sector)
            best[sector][LANE].merit = 0;

        FOR_LANES (cell, size.x * size.y) {
            for (int next = heads[cell / size.x * cellCounts(level).x + cell % size.x]; next;) {
                __global const Piece* other = pieces + next - 1;
                next = other->next;
                const bool isAlone = other == own;
                if (isAlone ? own->turn < SEED_TURN : !mayPair(own, other, reach))
                    continue;
                const PiecePlaces otherPlaces = placesOf(other);
                if (!isAlone && !(liesWithin(places, otherPlaces) && liesWithin(otherPlaces, places)))
                    continue;
                Proposal proposal = propose(places, otherPlaces, own->length + (isAlone ? 0 : other->length));
                proposal.place = other->place;
                const float2 normal = middleNormalOf(own);
                const float2 otherNormal = middleNormalOf(other);
                const int sector = isAlone                                        ? PartnerSectors
                                   : dot2(normal, otherNormal) < -0.5f            ? 0
                                   : dot2(perpendicular(normal), otherNormal) > 0 ? 1
                                                                                  : 2;
                if (proposal.merit > 0 && isBetter(proposal, best[sector][LANE]))
                    best[sector][LANE] = proposal;
            }
        }
        TEAM_SYNC();
        FOR_LANES (sector, PartnerSectors + 1) {
            Proposal winner = {.merit = 0};
            for (int lane = 0; lane < TEAM_SIZE; ++lane) {
                if (best[sector][lane].merit > 0 && isBetter(best[sector][lane], winner))
                    winner = best[sector][lane];
            }
            winner.seed.level = own->level;
            winner.seed.polarity = own->polarity;
            if (winner.merit > 0)
                APPEND(EllipseSeed, seeds, capacity, winner.seed);
        }
        TEAM_SYNC();
    }
}
