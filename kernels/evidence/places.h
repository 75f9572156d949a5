// An outline as the verifier knows it: places with their normals, and a few figures of the whole.
#pragma once

#include "kernels/common/wide.h"
#include "kernels/evidence/fit_list.h"

typedef struct StraightOutline StraightOutline;

typedef struct {
    float8 inputs;
    float4 fitInputs;
    float x[Places];
    float y[Places];
    float normalX[Places];
    float normalY[Places];
    // From the centre of a closed outline, and along the normal of a straight one.
    float rayX[Places];
    float rayY[Places];
    // How much flatter than usual it is there; for a straight one, whether the place lies beyond an end.
    float bend[Places];
    // The usual length of a ray.
    float size;
} Outline;

// The rays are read on the level where they are from this to twice as many pixels long.
#define RAY_PIXELS 8.0f
// So a straight outline needs no level but the first.
#define STRAIGHT_RAY (2.0f * RAY_PIXELS - 0.5f)
// Training meets few outlines that are larger or surer than two to these powers, so those count as the same.
#define MAX_ROUND_OCTAVES 6.0f
#define MAX_STRAIGHT_OCTAVES 9.0f
// Added before a logarithm is taken: to the edges' scatter in pixels, and to the oval's share of the radius.
#define SCATTER_FLOOR 0.03f
#define OVAL_FLOOR 0.004f
// Compression leaves its steps within this turn of the rows and columns.
#define AXIS_TURN 0.01f
// So many places lie beyond each end of a straight outline, each by this share of its support, to see where its edge
// goes.
#define END_STEP 0.1f
enum { EndPlaces = 2 };

// The cosines of the places, for so long that their sines follow from three quarters of a turn on.
__constant float placeCosines[Places + 3 * Places / 4] = {
    1.0000000f,  0.9807853f,  0.9238795f,  0.8314696f,  0.7071068f,  0.5555702f,  0.3826834f,  0.1950903f,
    0.0000000f,  -0.1950903f, -0.3826834f, -0.5555702f, -0.7071068f, -0.8314696f, -0.9238795f, -0.9807853f,
    -1.0000000f, -0.9807853f, -0.9238795f, -0.8314696f, -0.7071068f, -0.5555702f, -0.3826834f, -0.1950903f,
    0.0000000f,  0.1950903f,  0.3826834f,  0.5555702f,  0.7071068f,  0.8314696f,  0.9238795f,  0.9807853f,
    1.0000000f,  0.9807853f,  0.9238795f,  0.8314696f,  0.7071068f,  0.5555702f,  0.3826834f,  0.1950903f,
    0.0000000f,  -0.1950903f, -0.3826834f, -0.5555702f, -0.7071068f, -0.8314696f, -0.9238795f, -0.9807853f,
    -1.0000000f, -0.9807853f, -0.9238795f, -0.8314696f, -0.7071068f, -0.5555702f, -0.3826834f, -0.1950903f};

INLINE int rayLevelOf(float size, int levelCount)
{
    return clamp((int)roughLog2(size * (1.0f / RAY_PIXELS)), 0, levelCount - 1);
}

INLINE void placeOnConic(__global const ConicFit* fit, int levelCount, __local Outline* outline)
{
    const Conic conic = fit->conic;
    FOR_WIDE_LANES (i, Places) {
        const Floats cosine = LOAD(placeCosines + i);
        const Floats sine = LOAD(placeCosines + 3 * Places / 4 + i);
        const Floats rayX = (conic.radius + conic.ovalX) * cosine + conic.ovalY * sine;
        const Floats rayY = (conic.radius - conic.ovalX) * sine + conic.ovalY * cosine;
        const Floats acrossX = (conic.radius - conic.ovalX) * cosine - conic.ovalY * sine;
        const Floats acrossY = (conic.radius + conic.ovalX) * sine - conic.ovalY * cosine;
        const Floats speed = sqrt(acrossX * acrossX + acrossY * acrossY);
        STORE(outline->x + i, conic.x + rayX);
        STORE(outline->y + i, conic.y + rayY);
        STORE(outline->normalX + i, acrossX / speed);
        STORE(outline->normalY + i, acrossY / speed);
        STORE(outline->rayX + i, rayX);
        STORE(outline->rayY + i, rayY);
        STORE(outline->bend + i, speed * (1.0f / conic.radius) - 1.0f);
    }
    const float oval = ovalOf(conic);
    const float size = sqrt((conic.radius + oval) * (conic.radius - oval));
    const float octaves = roughLog2(size);
    if (LANE == 0) {
        outline->size = size;
        outline->inputs = (float8)(min(octaves, MAX_ROUND_OCTAVES), 1.0f / size, oval / conic.radius,
                                   max(octaves - rayLevelOf(size, levelCount), 2.0f), fit->covered,
                                   roughLog2(fit->scatter + SCATTER_FLOOR), min(fit->level, 2),
                                   min(octaves - fit->level, MAX_ROUND_OCTAVES + 1.0f));
        outline->fitInputs = (float4)(fit->isRough, fit->unbroken, roughLog2(oval / conic.radius + OVAL_FLOOR),
                                      fit->strokeWidth > 0 ? 1 : 0);
    }
}

// The places are spread over the sections that have edges.
INLINE void placeOnLine(StraightOutline line, __local Outline* outline)
{
    const ulong sections = (ulong)line.lastSections << 32 | line.firstSections;
    const int count = popcount(sections);
    const float2 along = (float2)(line.x2 - line.x1, line.y2 - line.y1);
    const float length = lengthOf2(along) + 1e-3f;
    const float2 normal = perpendicular(along) / length;
    const float filled = count / 64.0f;
    FOR_LANES (i, Places) {
        enum { Inner = Places - 2 * EndPlaces };
        const int beyond = i - clamp(i, (int)EndPlaces, Places - EndPlaces - 1);
        const float rank = (i - beyond - EndPlaces + 0.5f) * count / Inner;
        ulong rest = sections;
        for (int skipped = 1; skipped <= rank; ++skipped)
            rest &= rest - 1;
        const float section = 63 - (int)clz(rest & -rest) + (rank - (int)rank);
        const float share = section / 64 + END_STEP * filled * beyond;
        outline->x[i] = line.x1 + share * along.x;
        outline->y[i] = line.y1 + share * along.y;
        outline->normalX[i] = normal.x;
        outline->normalY[i] = normal.y;
        outline->rayX[i] = STRAIGHT_RAY * normal.x;
        outline->rayY[i] = STRAIGHT_RAY * normal.y;
        outline->bend[i] = beyond != 0;
    }
    const float slant = min(fabs(normal.x), fabs(normal.y));
    const float sureness = roughLog2(max(line.significance, 0.0f) + 1.0f);
    const float octaves = roughLog2(filled * length + 1.0f);
    if (LANE == 0) {
        outline->size = STRAIGHT_RAY;
        outline->inputs = (float8)(min(octaves, MAX_STRAIGHT_OCTAVES), filled, min(sureness, MAX_STRAIGHT_OCTAVES),
                                   sureness - octaves, AXIS_TURN / (AXIS_TURN + slant), 0, 0, 0);
        outline->fitInputs = 0;
    }
}
