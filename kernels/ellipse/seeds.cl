// Proposes ellipses through single pieces of edge, and through pairs that face each other: pairPieces() lists what is
// worth trying, and proposeEllipses() tries it.
#include "kernels/common/least_squares.h"
#include "kernels/common/pieces.h"
#include "kernels/ellipse/shared.h"
#include "kernels/evidence/fit_list.h"

#define SEED_TURN (2.0f * M_PI_F * MIN_SCORE)
// Partners lie within so many of the longer piece's lengths, and so many pixels. Farther off, a coarser level serves.
#define PARTNER_LENGTHS 3.0f
#define MAX_PARTNER_DISTANCE 384.0f
// The mean curvature of a piece is within this factor of what a conic needs at its middle.
#define BEND_SLACK 4.0f

// From the middles alone. At the ends of any chord of a conic, the curvatures are as the cubes of the sines of the
// angles that the chord makes with the tangents.
INLINE bool mayPair(Gist own, Gist other, float tolerance)
{
    const float2 chord = (float2)(other.x - own.x, other.y - own.y);
    const float near = min(tolerance, 0.5f * PARTNER_LENGTHS * (own.length + other.length));
    const float depth = -dot2(chord, (float2)(own.normalX, own.normalY));
    const float otherDepth = dot2(chord, (float2)(other.normalX, other.normalY));
    const float bend = own.turn * other.length * otherDepth * otherDepth * otherDepth;
    const float otherBend = other.turn * own.length * depth * depth * depth;
    return (other.length <= own.length) & (dot2(chord, chord) < near * near) & (own.turn + other.turn >= SEED_TURN) &
           (depth > 0) & (bend < BEND_SLACK * otherBend) & (otherBend < BEND_SLACK * bend);
}

// Whether no point of `other` lies outside the tangent at the same-numbered point of `own`.
INLINE bool liesWithin(PiecePlaces own, PiecePlaces other)
{
    const float8 height = (other.x - own.x) * own.normalX + (other.y - own.y) * own.normalY;
    const float8 reversed = (other.x.s76543210 - own.x) * own.normalX + (other.y.s76543210 - own.y) * own.normalY;
    return eightBits((height > 0.5f) | (reversed > 0.5f)) == 0;
}

// A team takes each piece, and its lanes share the cells where shorter partners may lie. A piece that is enough alone
// is paired with itself.
KERNEL pairPieces(__constant Level* levels, __global const int* pieceList, int pieceCapacity, __global const int* cells,
                  int capacity, __global int* pairs, __global int* merits)
{
    __global const Piece* pieces = LIST_ITEMS(Piece, pieceList);
    FOR_TEAMS (item, listSize(pieceList, pieceCapacity, pairs)) {
        __global const Piece* own = pieces + item;
        const Gist gist = own->gist;
        FOR_LANES (sector, SeedsAPiece)
            merits[item * SeedsAPiece + sector] = 0;
        if (LANE == 0 && gist.turn >= SEED_TURN)
            APPEND(int2, pairs, capacity, ((int2)(item, item)));
        if (gist.length < 2 * PiecePoints)
            continue;
        const Level level = levels[own->level];
        const float tolerance = min(PARTNER_LENGTHS * gist.length, MAX_PARTNER_DISTANCE);
        const int2 first = cellAt(level, middleOf(own) - tolerance);
        const int2 size = cellAt(level, middleOf(own) + tolerance) - first + 1;
        __global const int* heads = cells + firstCell(levels, own);
        FOR_LANES (i, size.x * size.y) {
            const int2 cell = first + (int2)(i % size.x, i / size.x);
            const float2 offset = (convert_float2(cell) + 0.5f) * (float)PieceCell - middleOf(own);
            const float halfDiagonal = M_SQRT1_2_F * PieceCell;
            if (dot2(offset, middleNormalOf(own)) > halfDiagonal ||
                dot2(offset, offset) > (tolerance + halfDiagonal) * (tolerance + halfDiagonal))
                continue;
            for (int other = heads[cellNumber(level, cell)] - 1; other >= 0; other = pieces[other].gist.next - 1) {
                if (mayPair(gist, pieces[other].gist, tolerance) &&
                    liesWithin(placesOf(own), placesOf(pieces + other)) &&
                    liesWithin(placesOf(pieces + other), placesOf(own)))
                    APPEND(int2, pairs, capacity, ((int2)(item, other)));
            }
        }
    }
}

// x^2 + y^2 + p (x^2 - y^2) + 2 q x y + d x + e y + f = 0 should hold at each point, and stay so along its tangent.
// Adds both conditions to the normal equations of p, q, d, e and f. One point at a time, since more would overflow the
// registers of Intel's and AMD's GPUs.
INLINE void addPiece(float8* rows, __global const Piece* piece, float2 origin, float perScale)
{
#pragma unroll 1
    for (int i = 0; i < PiecePoints; ++i) {
        const float x = (piece->x[i] - origin.x) * perScale;
        const float y = (piece->y[i] - origin.y) * perScale;
        const float alongX = -NORMAL_WEIGHT * perScale * piece->normalY[i];
        const float alongY = NORMAL_WEIGHT * perScale * piece->normalX[i];
        const float8 values = (float8)(x * x - y * y, 2.0f * x * y, x, y, 1.0f, -(x * x + y * y), 0, 0);
        const float8 slopes = (float8)(2.0f * (x * alongX - y * alongY), 2.0f * (x * alongY + y * alongX), alongX,
                                       alongY, 0, -2.0f * (x * alongX + y * alongY), 0, 0);
        rows[0] += values.s0 * values + slopes.s0 * slopes;
        rows[1] += values.s1 * values + slopes.s1 * slopes;
        rows[2] += x * values + alongX * slopes;
        rows[3] += y * values + alongY * slopes;
        rows[4] += values;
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
INLINE ConicSeed propose(__global const Piece* first, __global const Piece* second, float length)
{
    const PiecePlaces one = placesOf(first);
    const PiecePlaces other = placesOf(second);
    ConicSeed seed = {.merit = 0};
    const float2 origin = (float2)(sumOf(one.x + other.x), sumOf(one.y + other.y)) * (0.5f / PiecePoints);
    const float8 spreads = (one.x - origin.x) * (one.x - origin.x) + (one.y - origin.y) * (one.y - origin.y) +
                           (other.x - origin.x) * (other.x - origin.x) + (other.y - origin.y) * (other.y - origin.y);
    const float scale = sqrt(sumOf(spreads) * (0.5f / PiecePoints) + 1e-6f);
    float8 rows[Unknowns];
#pragma unroll
    for (int row = 0; row < Unknowns; ++row)
        rows[row] = 0;
    addPiece(rows, first, origin, 1.0f / scale);
    addPiece(rows, second, origin, 1.0f / scale);
    if (!solveRows(rows, 1e-4f))
        return seed;

    const float p = rows[0].s5, q = rows[1].s5, d = rows[2].s5, e = rows[3].s5;
    const float determinant = 1.0f - (p * p + q * q);
    if (determinant < 4.0f * MIN_AXIS_RATIO * MIN_AXIS_RATIO)
        return seed;
    const float2 centre = (float2)(q * e - (1.0f - p) * d, q * d - (1.0f + p) * e) * (0.5f / determinant);
    const float size = -0.5f * (d * centre.x + e * centre.y) - rows[4].s5;
    if (size <= 0)
        return seed;
    // The conic's matrix is the square root of size times the inverse of (1 + p, q; q, 1 - p).
    const float root = sqrt(determinant);
    const float factor = scale * sqrt(size / (determinant * (2.0f + 2.0f * root)));
    const Conic conic = {origin.x + scale * centre.x, origin.y + scale * centre.y, factor * (1.0f + root), -factor * p,
                         -factor * q};

    float8 squares = 0;
#pragma unroll 1
    for (int i = 0; i < 2; ++i)
        squares += misfits(conic, placesOf(i ? second : first));
    const float misfit = sumOf(squares) / (2 * PiecePoints);
    const float share = min(length / (2.0f * M_PI_F * conic.radius), 1.0f);
    seed.conic = conic;
    seed.share = share;
    seed.merit = share >= MIN_SCORE && misfit < TOLERANCE * TOLERANCE ? length / (EDGE_ERROR * EDGE_ERROR + misfit) : 0;
    return seed;
}

// A lane takes each pair. `merits` ends with the best of each piece and sector, as the bits of a float.
KERNEL proposeEllipses(__global const int* pieceList, __global const int* pairs, int pairCapacity, __global int* merits,
                       int capacity, __global int* seeds)
{
    FOR_LIST (item, listSize(pairs, pairCapacity, seeds)) {
        const int2 pair = LIST_ITEMS(int2, pairs)[item];
        __global const Piece* own = LIST_ITEMS(Piece, pieceList) + pair.x;
        __global const Piece* other = LIST_ITEMS(Piece, pieceList) + pair.y;
        const bool isAlone = own == other;
        ConicSeed seed = propose(own, other, own->gist.length + (isAlone ? 0 : other->gist.length));
        const int sector = isAlone                                                               ? PartnerSectors
                           : dot2(middleNormalOf(own), middleNormalOf(other)) < -0.5f            ? 0
                           : dot2(perpendicular(middleNormalOf(own)), middleNormalOf(other)) > 0 ? 1
                                                                                                 : 2;
        seed.contest = pair.x * SeedsAPiece + sector;
        seed.level = own->level;
        seed.polarity = own->polarity;
        if (seed.merit > 0 && atomic_max(merits + seed.contest, as_int(seed.merit)) <= as_int(seed.merit))
            APPEND(ConicSeed, seeds, capacity, seed);
    }
}
