// What tracing and settling a straight piece of edge share.
#include "straight_edge.h"

typedef struct SegmentTrace SegmentTrace;

// A trace notes each step's pixel in four bits: this plus its distance from the line in rows, or 0 for none.
#define ON_THE_LINE 8

// A least-squares line through points relative to `origin`.
typedef struct {
    float2 origin;
    Floats count;
    Floats major;
    Floats minor;
    Floats squares;
    Floats products;
} Moments;

INLINE void addPoints(Moments* moments, Floats major, Floats minor, Ints counts)
{
    major = counts ? major - moments->origin.x : 0.0f;
    minor = counts ? minor - moments->origin.y : 0.0f;
    moments->count += counts ? 1.0f : 0.0f;
    moments->major += major;
    moments->minor += minor;
    moments->squares += major * major;
    moments->products += major * minor;
}

// The intercept and the slope.
INLINE float2 lineOf(Moments moments, float priorSlope, float priorWeight)
{
    const float2 sum = (float2)(sumOf(moments.major), sumOf(moments.minor));
    const float2 mean = sum * (1.0f / sumOf(moments.count));
    const float2 spread = (float2)(sumOf(moments.squares), sumOf(moments.products)) - sum * mean.x;
    const float slope = (spread.y + priorWeight * priorSlope) / (spread.x + priorWeight);
    return (float2)(moments.origin.y + mean.y - slope * (moments.origin.x + mean.x), slope);
}

INLINE float2 normalOf(float slope, int side)
{
    return (float2)(-slope, 1.0f) * (side / sqrt(1.0f + slope * slope));
}

// As edgeNumbers(), but the row may lie outside the picture.
INLINE Ints numbersAlong(Axes axes, Ints major, Ints row, Ints isWanted)
{
    const int rows = axes.isSteep ? axes.map.level.width : axes.map.level.height;
    return edgeNumbers(axes.map, axes.isSteep ? row : major, axes.isSteep ? major : row,
                       isWanted & (row >= 0) & (row < rows));
}

// A scrap at the end of a strip may be the tail of a long segment.
INLINE bool isWorthKeeping(int first, int last, float slope, float leastLength)
{
    const float steps = last - first + 1;
    const bool touchesStripEnd = first % SegmentStrip <= 1 || last % SegmentStrip >= SegmentStrip - 2;
    return steps * steps * (1.0f + slope * slope) >= leastLength * leastLength || (steps >= 3 && touchesStripEnd);
}
