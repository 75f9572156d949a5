// What the host and the kernels of templates share; see common/shared.h.
#ifndef HOUGHSCOPE_KERNELS_TEMPLATE_SHARED_H
#define HOUGHSCOPE_KERNELS_TEMPLATE_SHARED_H

#ifdef __cplusplus
namespace houghscope::gpu {
#endif

// The sine and the cosine of the largest angle between an edge and the outline that it supports.
#define TEMPLATE_MAX_TURN 0.5f
#define TEMPLATE_MIN_COSINE 0.866f

enum {
    // Of the R-table.
    TemplateDirections = 16,
    // Each gives two votes at most, and the sum must fit in seven bits.
    MaxVoters = 60,
    // A row of it has each voter's offset in the responses, and then each one's in the marks.
    TableRow = 2 * MaxVoters,
    MaxTemplatePoints = 256,
    // The points that a rough fit uses, and of which a fit says whether they have an edge.
    LeadingPoints = 64,
    // An accumulator's rows are a multiple of this long.
    VoteRun = 32,
};

// A template's edges on one level of its pyramid, in full-size pixels from its hub. The count is a multiple of 8, and
// any leading part of the points is spread over the whole outline.
struct TemplatePoints {
    int count;
    // NOLINTBEGIN(modernize-avoid-c-arrays): this is also OpenCL C.
    float x[MaxTemplatePoints];
    float y[MaxTemplatePoints];
    float normalX[MaxTemplatePoints];
    float normalY[MaxTemplatePoints];
    // The square of its step, over the mean of those.
    float strength[MaxTemplatePoints];
    // NOLINTEND(modernize-avoid-c-arrays)
};

// The search for one template at about one scale.
struct TemplatePass {
    int model;
    // The picture's level L is matched with entry clamp(pointsAtFull + L, firstPoints, lastPoints) of all the points.
    int pointsAtFull;
    int firstPoints;
    int lastPoints;
    // Of the template, from its hub.
    float radius;
    int votingLevel;
    int judgedLevel;
    // How far off the outline an edge may lie there.
    float tolerance;

    // The accumulator has a plane for each angle, of cells that are so many pixels of the voting level wide.
    float cell;
    float perCell;
    int columns;
    int rows;
    int angles;
    int anglesWrap;
    // The planes of marks have a margin round the accumulator's cells.
    int margin;
    int stride;
    int planeSize;

    // Where its rows of the R-table begin, and its turns; there is one of each for an angle.
    int firstRow;
    int voters;
};

// Takes a template's point (u, v) to (x + a u - b v, y + b u + a v) in the full-size picture.
struct TemplatePose {
    float x;
    float y;
    float a;
    float b;
};

struct TemplateFit {
    struct TemplatePose pose;
    int pass;
    // -1 where the contrast is the reverse of the template's.
    int polarity;
    // Of the outline, the shares that lie in the picture and that have an edge, and the latter weighted by closeness.
    float visible;
    float supported;
    float closeness;
    // Other edges that cross a pixel's length beside the outline.
    float density;
    // Which of the leading points have an edge.
    int firstHits;
    int lastHits;
};

#ifdef __cplusplus
} // namespace houghscope::gpu
#endif

#endif
