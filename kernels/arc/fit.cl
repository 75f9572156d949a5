// Grows a circular arc from each piece of edge until the edge leaves it, then follows it down the pyramid while the
// finer edges agree. A team takes each piece.
#include "kernels/arc/shared.h"
#include "kernels/common/pieces.h"
#include "kernels/evidence/samples.h"

typedef struct ArcFit ArcFit;

// A piece under this length takes in some of the straight edge beside a corner. So its circle is taken where it bends
// most, between points so many apart.
#define SHORT_PIECE 24.0f
#define BEND_POINTS 3
// Normals that are more nearly opposite than this have no clear middle.
#define MIN_BEND_COSINE (-0.8556f)
// At most this share of an arc is left out of its fit at either end.
#define MAX_SPARE_SHARE 0.2f
// A pass looks as far beyond each end as a gap may be long. Another follows if the arc has grown by this factor.
#define MIN_GROWTH 1.1f

enum { Finding, Growing, Settling, Judging };
enum { CircleUnknowns = 3 };

INLINE float2 turned(float2 direction, float angle)
{
    float cosine, sine;
    UNIT_VECTOR(float, angle, cosine, sine);
    return cosine * direction + sine * perpendicular(direction);
}

INLINE ConicSearch searchAtBend(__global const Piece* piece)
{
    ConicSearch search = {.polarity = piece->polarity};
    float maximum = FINEST_TURN;
    for (int i = 0; i + BEND_POINTS < PiecePoints; ++i) {
        const float2 first = (float2)(piece->normalX[i], piece->normalY[i]);
        const float2 last = (float2)(piece->normalX[i + BEND_POINTS], piece->normalY[i + BEND_POINTS]);
        const float2 from = (float2)(piece->x[i], piece->y[i]);
        const float2 to = (float2)(piece->x[i + BEND_POINTS], piece->y[i + BEND_POINTS]);
        const float turn = lengthOf2(last - first);
        if (turn <= maximum || dot2(first, last) < MIN_BEND_COSINE)
            continue;
        maximum = turn;
        const float radius = max(lengthOf2(to - from) / turn, 1e-3f);
        const float2 centre = 0.5f * (from + to - radius * (first + last));
        search.conic = (Conic){centre.x, centre.y, radius, 0, 0};
        search.sweep = (Sector){(first + last) / lengthOf2(first + last), max(0.5f * turn, CROSSING / radius)};
    }
    return search;
}

// Through the piece's ends and middle; of a piece that turns far, through points nearer together.
INLINE ConicSearch searchFrom(__global const Piece* piece)
{
    const int end = piece->gist.turn > M_PI_F ? 2 : 0;
    const float2 middle = middleOf(piece);
    const float2 back = (float2)(piece->x[end], piece->y[end]) - middle;
    const float2 ahead = (float2)(piece->x[PiecePoints - 1 - end / 2], piece->y[PiecePoints - 1 - end / 2]) - middle;
    const float twiceArea = 2.0f * dot2(perpendicular(back), ahead);
    const float2 inwards = perpendicular(back * dot2(ahead, ahead) - ahead * dot2(back, back)) /
                           (fabs(twiceArea) > 1e-3f ? twiceArea : 1e-3f);
    const float radius = max(lengthOf2(inwards), 1e-3f);
    return (ConicSearch){{middle.x + inwards.x, middle.y + inwards.y, radius, 0, 0},
                         {-inwards / radius, min((0.5f - 0.5f / PiecePoints) * piece->gist.length / radius, M_PI_F)},
                         .polarity = piece->polarity};
}

// The first and last place of the longest run of edges without a gap of more than `gap` places.
INLINE int2 longestRun(__local const ConicSamples* samples, int count, int gap)
{
    int2 longest = (int2)(0, -1), latest = (int2)(0, -gap - 2);
    for (int first = 0; first < count; first += 32) {
        uint hits = 0;
#pragma unroll
        for (int i = 0; i < min(count, 32); i += 8)
            hits |= eightBits(eightAt(samples->weights, first + i) > 0) << i;
        // Adding the lowest bit clears an unbroken run of them.
        for (uint beyond = 0; hits; hits &= beyond) {
            beyond = hits + (hits & -hits);
            const int start = first + lowestBit(hits);
            latest =
                (int2)(start - latest.y > gap + 1 ? start : latest.x, first + (beyond ? lowestBit(beyond) : 32) - 1);
            longest = latest.y - latest.x > longest.y - longest.x ? latest : longest;
        }
    }
    return longest;
}

// How far, in radians, a place at the end of an arc lies along a tangent that leaves it. Both its distance and its
// normal must say so. `side` is 1 at the end where the angle is larger.
INLINE float overshoot(__local const ConicSamples* samples, int count, int place, int side, float radius)
{
    // At the picture's border it is the blur that bends the edge.
    if (samples->lengths[clamp(place + 2 * side, 0, count - 1)] == 0)
        return 0;
    return max(0.0f,
               min(-side * samples->turns[place], sqrt(2.0f * max(samples->terms[Distances][place], 0.0f) / radius)));
}

// Moves the circle to the least-squares fit, and keeps the sweep on the same edges. Gives the radius's variance for
// samples of variance 1, or 0.
INLINE float solveCircle(__local const ConicSamples* samples, float2 origin, ConicSearch* search)
{
    // Assigned, because rusticl gets an initialiser of these vectors wrong.
    float8 rows[Unknowns];
    rows[3] = (float8)(0, 0, 0, 1, 0, 0, 0, 0);
    rows[4] = (float8)(0, 0, 0, 0, 1, 0, 0, 0);
#pragma unroll
    for (int row = 0; row < CircleUnknowns; ++row)
        rows[row] = (float8)(samples->sums[row].s012, 0.0f, 0.0f, samples->sums[row].s5, row > 0 ? 1.0f : 0.0f, 0.0f);
    if (!solveRows(rows, 1e-9f))
        return 0;
    const Conic old = search->conic;
    const float2 shift = rows[0].s5 * perpendicular(origin) - rows[1].s5 * origin;
    const float radius = old.radius + rows[1].s5 + rows[2].s5;
    const float2 middle = old.radius * search->sweep.middle - shift;
    if (!(radius > 0.5f * old.radius && radius < 2.0f * old.radius && dot2(middle, middle) > 1.0f))
        return 0;
    search->conic = (Conic){old.x + shift.x, old.y + shift.y, radius, 0, 0};
    search->sweep =
        (Sector){middle / lengthOf2(middle),
                 min(search->sweep.halfSweep * (search->sweep.halfSweep < M_PI_F ? old.radius / radius : 1), M_PI_F)};
    return rows[1].s6 + rows[2].s6;
}

// Level 0 has no smoothing if it has no polarity.
KERNEL fitArcs(__global const int* bits, __global const int* features, __constant Level* levels, int hasPolarity,
               float spread, float widestStroke, __global const int* pieces, int pieceCapacity, int capacity,
               __global int* fits)
{
    __local ConicSamples samples;
    FOR_TEAMS (item, listSize(pieces, pieceCapacity, fits)) {
        __global const Piece* piece = LIST_ITEMS(Piece, pieces) + item;
        ConicSearch search = piece->gist.length < SHORT_PIECE ? searchAtBend(piece) : searchFrom(piece);
        ArcFit fit = {.evidence.level = -1};
        int level = piece->level;
        int phase = Finding;
        int passes = 0;
        float minLength = CROSSING;
        // Most pieces are too flat to become an arc. One rises an eighth of its length times its turn.
        bool goesOn = piece->gist.length * piece->gist.turn > 8 * TOLERANCE && search.conic.radius >= TinyRadius &&
                      search.conic.radius < 1e5f;
        while (goesOn) {
            const EdgeMap map = {bits, features, levels[level], hasPolarity || level > 0};
            const float radius = search.conic.radius;
            const float before = search.sweep.halfSweep;
            const float2 origin = search.sweep.middle;
            const float growth = phase == Growing    ? 0.5f * before + CROSSING / radius
                                 : phase == Settling ? CROSSING / radius
                                                     : 0;
            search.sweep.halfSweep = min(before + growth, M_PI_F);
            const float length = 2.0f * search.sweep.halfSweep * radius;
            const int count =
                placeCount(length, phase < Settling ? 16 : 32, phase >= Settling && level == 0 ? MaxSamples : 32);
            search.count = count;
            // The level above saw the sides of a thin stroke pushed apart.
            search.tolerance = (phase == Finding ? WIDE_TOLERANCE : EDGE_ERROR) + (map.hasPolarity ? 0 : 0.5f);
            search.survey = phase == Judging ? max(CROSSING, widestStroke) + 0.5f : 0;
            search.spread = map.hasPolarity ? spread : 0;
            sampleConic(map, search, true, &samples);
            TEAM_SYNC();

            const float spacing = length / count;
            const int2 run = longestRun(&samples, count, max((int)(CROSSING / spacing), 1));
            const int places = run.y - run.x + 1;
            goesOn = places * spacing >= minLength && places >= 8;
            const float step = spacing / radius;
            float2 ends = (float2)(run.x, run.y + 1) * step - search.sweep.halfSweep;
            if (goesOn && phase == Settling && places < count)
                ends += (float2)(overshoot(&samples, count, run.x, -1, radius),
                                 -overshoot(&samples, count, run.y, 1, radius));
            // A tangent stays within reach for a while, and would flatten the fit.
            const float found = places * spacing;
            const float spare = min(sqrt(2.0f * EDGE_ERROR * radius), MAX_SPARE_SHARE * found);
            const int margin = phase == Judging || places == count ? 0 : max((int)(spare / spacing), 0);
            TEAM_SYNC();
            FOR_LANES (i, count)
                samples.weights[i] = i >= run.x + margin && i <= run.y - margin ? samples.weights[i] : 0;
            TEAM_SYNC();

            const bool isJudged = goesOn && phase == Judging;
            CurveEvidence evidence = fit.evidence;
            if (isJudged)
                evidence = weighCurve(&samples, search, level);
            const float hits = hitCount(&samples, isJudged ? count : 0);
            const FarSide far = farSideOf(&samples, isJudged && level == 0 ? count : 0, min(widestStroke, radius));
            const float width = far.share > MAJORITY ? far.width : 0;
            evidence.strokeWidth = fabs(width);
            sumTerms(&samples, goesOn ? count : 0, CircleUnknowns);
            TEAM_SYNC();
            if (phase != Judging)
                search.sweep = (Sector){turned(origin, 0.5f * (ends.x + ends.y)), 0.5f * (ends.y - ends.x)};
            const float variance = goesOn ? solveCircle(&samples, origin, &search) : 0;
            TEAM_SYNC();

            search.conic.radius += 0.5f * width;
            goesOn = variance > 0 && search.conic.radius >= TinyRadius && search.sweep.halfSweep > 0;
            if (goesOn && isJudged) {
                const float scale = 1 << level;
                fit = (ArcFit){scaledConic(search.conic, scale),
                               search.sweep.middle.x,
                               search.sweep.middle.y,
                               search.sweep.halfSweep,
                               scale * sqrt(variance * noiseVariance(evidence, hits, search.spread, CircleUnknowns)),
                               evidence};
                minLength = 2.0f * MAJORITY * length;
                goesOn = level > 0;
                search.conic = scaledConic(search.conic, 2.0f);
                --level;
            }
            const bool grows =
                phase == Growing && search.sweep.halfSweep * search.conic.radius > MIN_GROWTH * before * radius;
            phase = grows && ++passes < MAX_PASSES ? Growing : phase == Judging ? Finding : phase + 1;
        }
        if (LANE == 0 && fit.evidence.level >= 0)
            APPEND(ArcFit, fits, capacity, fit);
    }
}
