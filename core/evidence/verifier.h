#pragma once

#include "core/edges/edge_finder.h"
#include "core/runtime/device_list.h"
#include "core/shapes/competition.h"
#include "kernels/evidence/shared.h"

namespace houghscope {

/// The fits of one kind of closed outline, and their odds; see kernels/evidence/.
class ConicVerifier {
public:
    /// Empties the list, ready for kernels to add to it with listFit().
    void reset(Runtime& runtime, Size frame, std::size_t capacity);
    const Buffer& cells() const { return m_cells; }
    const RawList& fits() const { return m_fits; }

    /// Verifies the fits so far, and adds a seed wherever it sees an outline beside one.
    void reseed(EdgeFinder& edges, const DeviceList<gpu::ConicSeed>& seeds) { verify(edges, false, seeds); }
    /// Verifies the rest, and starts reading those that are distinct.
    void finish(EdgeFinder& edges);
    /// Waits for the device. Their order is arbitrary.
    std::span<const gpu::ConicFit> verified(Runtime& runtime) { return m_verified.items(runtime); }

private:
    void verify(EdgeFinder& edges, bool isLast, const RawList& next);

    Memo<> m_weightMemo;
    Buffer m_weights;
    Buffer m_cells;
    DeviceList<gpu::ConicFit> m_fits;
    DeviceList<gpu::ConicFit> m_verified;
};

/// The odds of refined lines.
class LineVerifier {
public:
    /// Gives each line that stands, and that the verifier doubts, its odds as its significance. Waits for the device.
    void run(EdgeFinder& edges, std::span<Contender> lines);

private:
    using Key = std::array<std::uint32_t, sizeof(gpu::StraightOutline) / sizeof(std::uint32_t)>;

    Memo<> m_weightMemo;
    Memo<Revision> m_pictureMemo;
    Buffer m_weights;
    Buffer m_lines;
    Buffer m_answers;
    /// Of the lines met in this picture, so that a slider has only new ones verified.
    std::map<Key, float> m_logOdds;
};

gpu::StraightOutline straightOutline(const Contender& line);

/// Odds as a significance.
double decibels(double logOdds);

/// What the verifier reads along each, to train it on: gpu::StripSize values.
std::vector<float> readStrips(EdgeFinder& edges, const std::vector<gpu::ConicFit>& fits);
std::vector<float> readStrips(EdgeFinder& edges, const std::vector<gpu::StraightOutline>& lines);

} // namespace houghscope
