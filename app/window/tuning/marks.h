#pragma once

#include "core/tuning.h"

namespace houghscope {

/// Also true of a frame that has been decoded again.
bool isSameFrame(const Frame& a, const Frame& b);

/// The shapes that the user has marked as wanted or unwanted. Each mark keeps its frame.
struct Marks {
    struct Mark {
        Frame frame;
        Example example;
        bool isWanted = true;

        bool operator==(const Mark& other) const
        {
            return frame.pixels == other.frame.pixels && example == other.example && isWanted == other.isWanted;
        }
    };

    std::vector<Mark> all;
    bool isComplete = false; ///< Of every frame that has a mark.

    void add(const Frame& frame, const Example& example, bool isWanted);
    /// One for each frame.
    std::vector<LabelledFrame> labelledFrames() const;
    /// Empty where there are no marks.
    LabelledFrame labelledFrame(const Frame& frame) const;

    bool operator==(const Marks&) const = default;
};

} // namespace houghscope
