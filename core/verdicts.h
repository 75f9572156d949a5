#pragma once

#include "core/inspection.h"
#include "core/result.h"

#include <span>

namespace houghscope {

/// Passes a measurement only if all that it could be, within two uncertainties, lies within the limits. `gap` is where
/// in the picture one of its outlines is broken.
CheckResult judged(const Check& check, const Measurement& measurement, std::optional<Point> gap, double pixelSize);

/// Such as "above 10.15" or "the outline is broken"; empty if it passes.
std::string reasonOf(const CheckResult& outcome);
/// Such as "is missing"; empty if it is found.
std::string_view reasonOf(const FeatureResult& feature);
/// Of the first, which there must be.
std::string reasonOf(std::span<const OutlineChange> changes);

/// All that is wrong with a part, such as "bore is missing" and "A: above 10.15".
std::vector<std::string> reasonsOf(const Inspection& inspection);

/// One part of a stream, by the frame that shows its verdict best.
struct CountedPart {
    Result result; ///< Without pixels or shapes.
    Inspection inspection;
};

/// Follows parts through the frames of a video or a camera, and gives each one verdict. A part passes if no frame
/// that shows all of it fails it for certain, and more frames pass it than leave it in doubt.
class PartTally {
public:
    /// Numbers the frame's part, or marks the frame as waiting. Returns the last part if this frame shows it gone.
    std::optional<CountedPart> add(const Result& result, Inspection& inspection);
    /// The stream has ended.
    std::optional<CountedPart> finish();

    /// These include the part that is passing, as it stands.
    int partCount() const;
    int failedCount() const;
    std::string text() const;

private:
    struct View {
        std::optional<CountedPart> best; ///< Nearest to the middle of the picture.
        double remoteness = 0;
        int frames = 0;
    };

    struct Passage {
        Point first;
        Circle last;
        std::optional<double> angleDeg;
        int frames = 0;
        View passing;
        View failing;
        View doubtful;
        View handled; ///< It fails, but perhaps only for the hand that puts it there.
        View partial;
    };

    static View& viewOf(Passage& passage, const Inspection& inspection);
    bool isAnotherPart(const Inspection& inspection) const;
    /// Null while there is nothing to count.
    const CountedPart* current() const;

    std::optional<Passage> m_passage;
    int m_ended = 0;
    int m_failed = 0;
};

/// With just what is needed to print it.
CountedPart countedPart(const Result& result, const Inspection& inspection);

/// Such as "4 parts: 3 passed, 1 failed".
std::string tallyText(std::int64_t parts, std::int64_t failed);

} // namespace houghscope
