#include "app/window/tuning/marks.h"

#include "core/levels.h"

#include <algorithm>
#include <cstring>

namespace houghscope {

bool isSameFrame(const Frame& a, const Frame& b)
{
    if (a.pixels == b.pixels || (a.deep && b.deep && a.deep->samples == b.deep->samples))
        return true;
    if (!a.pixels || !b.pixels || a.source != b.source || a.index != b.index || a.size != b.size ||
        a.format != b.format)
        return false;
    // The file may have changed since. A stretch from the middle tells.
    const std::size_t middle = byteCount(a.size, a.format) / 2;
    return std::memcmp(a.pixels.get() + middle, b.pixels.get() + middle, std::min<std::size_t>(middle, 16'384)) == 0;
}

void Marks::add(const Frame& frame, const Example& example, bool isWanted)
{
    // The marks of one frame share its pixels.
    const auto other = std::ranges::find_if(all, [&](const Mark& mark) { return isSameFrame(mark.frame, frame); });
    all.push_back({other != all.end() ? other->frame : frame, example, isWanted});
}

std::vector<LabelledFrame> Marks::labelledFrames() const
{
    std::vector<LabelledFrame> frames;
    for (const Mark& mark : all) {
        auto labelled =
            std::ranges::find(frames, mark.frame.pixels, [](const LabelledFrame& one) { return one.frame.pixels; });
        if (labelled == frames.end())
            labelled = frames.insert(labelled, {mark.frame, {}, {}, isComplete});
        (mark.isWanted ? labelled->wanted : labelled->unwanted).push_back(mark.example);
    }
    return frames;
}

LabelledFrame Marks::labelledFrame(const Frame& frame) const
{
    for (const LabelledFrame& labelled : labelledFrames()) {
        if (isSameFrame(labelled.frame, frame))
            return labelled;
    }
    return {};
}

} // namespace houghscope
