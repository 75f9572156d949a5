#include "app/window/tuning/marks.h"

#include <algorithm>
#include <cstring>

namespace houghscope {

bool isSameFrame(const Frame& a, const Frame& b)
{
    if (a.pixels == b.pixels)
        return true;
    if (!a.pixels || !b.pixels || a.source != b.source || a.index != b.index || a.size != b.size ||
        a.format != b.format)
        return false;
    // Pasted pictures all have one name. A stretch from the middle tells them apart.
    const std::size_t middle = byteCount(a.size, a.format) / 2;
    return std::memcmp(a.pixels.get() + middle, b.pixels.get() + middle, std::min<std::size_t>(middle, 16'384)) == 0;
}

void Marks::add(const Frame& frame, const Example& example, bool isWanted)
{
    // The marks of one frame share its pixels.
    const auto other = std::ranges::find_if(all, [&](const Mark& mark) { return isSameFrame(mark.frame, frame); });
    all.push_back({other != all.end() ? other->frame : frame, example, isWanted});
}

std::vector<Lesson> Marks::lessons() const
{
    std::vector<Lesson> lessons;
    for (const Mark& mark : all) {
        auto lesson = std::ranges::find(lessons, mark.frame.pixels, [](const Lesson& one) { return one.frame.pixels; });
        if (lesson == lessons.end())
            lesson = lessons.insert(lesson, {mark.frame, {}, {}, isComplete});
        (mark.isWanted ? lesson->wanted : lesson->unwanted).push_back(mark.example);
    }
    return lessons;
}

Lesson Marks::lessonOn(const Frame& frame) const
{
    for (const Lesson& lesson : lessons()) {
        if (isSameFrame(lesson.frame, frame))
            return lesson;
    }
    return {};
}

} // namespace houghscope
