// What the host and the kernels share about outlines and their verifier, by the rules of common/shared.h.
#ifndef HOUGHSCOPE_KERNELS_EVIDENCE_SHARED_H
#define HOUGHSCOPE_KERNELS_EVIDENCE_SHARED_H

#include "kernels/common/curves.h"

#ifdef __cplusplus
namespace houghscope::gpu {
#endif

// The sizes of the verifier's layers, as in tests/train/network.py.
enum {
    Places = 32,
    // What is read at each place, and of the outline as a whole; see strip.h.
    Differences = 16,
    GrayInputs = Differences + 4,
    PlaceInputs = GrayInputs + Differences,
    ShapeInputs = 16,
    StripSize = PlaceInputs * Places + ShapeInputs,
    Units = 32,
    HeadUnits = 48,
};

// Fits are filed by their centres, in square cells of this side.
enum { FitCell = 8 };

// Where to look for an outline: around `conic`, in the pixels of `level`.
struct ConicSeed {
    struct Conic conic;
    int level;
    // 1 where the outside is brighter, -1 where the inside is, 0 for either.
    int polarity;
    // For a search of radii, how far inside and outside to look.
    float tolerance;
    // Whether it is held to a circle, whatever its kind allows.
    int isDisc;
    // For an ellipse from pieces of edge: the share of the outline that they make up. It counts only if no seed of the
    // same contest has more merit, and without any merit it always does.
    float share;
    float merit;
    int contest;
};

// What a kind asks of its conics. Lengths are in full-size pixels.
struct ConicModel {
    // How hard a fit is pulled towards a circle, so that a short arc cannot make it any oval it likes.
    float roundness;
    float minAxisRatio;
    // Chance lines up a share of a small outline more easily than of a large one. So the share with edges, times the
    // root of the radius in its level's pixels, must reach this.
    float minSupport;
    float minRadius;
    float maxRadius;
    // As a seed's, but no edge of the other polarity counts.
    int polarity;
    float maxStrokeWidth;
    // The log odds of an outline close by, below which a rough fit goes no further.
    float minLogOdds;
    // The same for the search of other sizes about a fit's centre.
    float minWindowLogOdds;
    // Whether rough fits are listed too, to train on.
    int listsAll;
};

// A circle or an ellipse. Lengths are in full-size pixels.
struct ConicFit {
    struct Conic conic;
    // The standard errors of the semi-axes.
    float aError;
    float bError;
    float residual;
    // Shares of the outline, on the level that shows it best: what has edges, and what an unbroken edge follows.
    float score;
    float unbroken;
    // On its level: the share of the outline that has edges, their root mean square distance in that level's pixels,
    // and the mean height of their step in grey levels.
    float covered;
    float scatter;
    float contrast;
    // Of the stroke whose middle it follows; 0 for a single edge.
    float strokeWidth;
    // Which of 64 equal sections have an edge, from +x towards +y.
    unsigned int firstSections;
    unsigned int lastSections;
    int polarity;
    // The finest that showed it.
    int level;
    // Fitted on the level of its seed alone.
    int isRough;

    // The verifier's natural logarithms of the odds that this is a real shape, that it follows one exactly, and that
    // one lies close by.
    float logOdds;
    float exactLogOdds;
    float nearLogOdds;
    // One more than the index of the next fit in its cell.
    int next;
};

// A refined line, in the pixels of the level that shows it.
struct StraightOutline {
    int level;
    float x1;
    float y1;
    float x2;
    float y2;
    // Which of 64 equal sections between its ends have edges.
    unsigned int firstSections;
    unsigned int lastSections;
    // By the a contrario test.
    float significance;
};

#ifdef __cplusplus
} // namespace houghscope::gpu
#endif
#endif
