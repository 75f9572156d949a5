#include "core/kind_tuning.h"

#include <algorithm>

namespace houghscope {
namespace {

using enum SearchAxis::Type;
using Texts = std::vector<std::string>;
using Numbers = std::vector<double>;

} // namespace

KindSet wantedKinds(const std::vector<LabelledFrame>& frames)
{
    KindSet wanted;
    for (const LabelledFrame& labelled : frames) {
        for (const Example& example : labelled.wanted)
            wanted.set(example.kind->index());
    }
    return wanted;
}

std::vector<SearchAxis> axesFor(const std::vector<LabelledFrame>& frames, const Params& start)
{
    std::vector<SearchAxis> axes;
    const KindSet wanted = wantedKinds(frames);
    for (const Kind* kind : kinds()) {
        for (const SearchAxis& axis : wanted[kind->index()] ? kind->tuning().axes(frames) : std::vector<SearchAxis>()) {
            // Kinds may share a parameter.
            if (std::ranges::find(axes, axis.positions, &SearchAxis::positions) == axes.end())
                axes.push_back(axis);
        }
    }
    axes.push_back({Ordered, alternatives("significance", Texts{"-15", "-5", "auto", "5", "10", "30"})});
    axes.push_back({Choice, alternatives("stroke-width", Texts{"auto", "0", "12", "24"})});
    if (start.gradient.source == EdgeSource::Input)
        return axes;

    if (std::ranges::any_of(frames,
                            [](const LabelledFrame& labelled) { return labelled.frame.format != PixelFormat::Gray; }))
        axes.push_back({Choice, alternatives("channel", Texts{"gray", "red", "green", "blue", "saturation"})});
    axes.push_back({Ordered, alternatives("blur", Numbers{1, 3, 5, 7, 11, 17})});
    axes.push_back({Canny, {}});
    axes.push_back({Choice, alternatives("equalize", Texts{"off", "clahe", "global"})});
    return axes;
}

Changes restartFor(const std::vector<LabelledFrame>& frames, const Params& start)
{
    // Faint shapes need an easy threshold, and an easy threshold needs the clutter taken down: neither pays alone.
    Changes restart;
    if (start.gradient.source == EdgeSource::Canny) {
        restart = cannyAuto();
        restart.push_back({"blur", "11"});
    }
    const KindSet wanted = wantedKinds(frames);
    for (const Kind* kind : kinds()) {
        if (wanted[kind->index()])
            std::ranges::move(kind->tuning().restart(), std::back_inserter(restart));
    }
    return restart;
}

std::vector<Changes> cannyPositions(double automaticHigh)
{
    std::vector<Changes> positions;
    for (const double factor : {0.45, 0.67, 1.0, 1.5, 2.2, 3.3, 5.0, 7.5})
        positions.push_back(factor == 1 ? cannyAuto() : cannyAt(factor * automaticHigh));
    return positions;
}

} // namespace houghscope
