#pragma once

#include "core/edges/edge_finder.h"
#include "core/evidence/competition.h"
#include "core/runtime/device_list.h"
#include "kernels/evidence/shared.h"

namespace houghscope {

/// From the seeds of one kind of closed outline to verified fits; see kernels/evidence/.
///
///     seeds -> rough fit -> verify -> exact fit -> verify -> other sizes about its centre -> exact fit -> verify
class ConicVerifier {
public:
    /// Enqueues it all, and the reading of its result. `merits` decide the seeds' contests, if they have any.
    void run(EdgeFinder& edges, const RawList& seeds, const Buffer& merits, gpu::ConicModel model,
             std::string_view stage);
    /// Waits for the device. Their order is arbitrary.
    std::span<const gpu::ConicFit> verified(Runtime& runtime) { return m_verified.items(runtime); }
    /// From now on the rough fits are listed too.
    void listAll() { m_listsAll = true; }

private:
    Memo<> m_weightMemo;
    Buffer m_weights;
    Buffer m_cells;
    DeviceList<gpu::ConicFit> m_fits;
    DeviceList<gpu::ConicSeed> m_seeds;
    DeviceList<gpu::ConicSeed> m_laterSeeds;
    DeviceList<gpu::ConicSeed> m_windows;
    DeviceList<gpu::ConicFit> m_verified;
    bool m_listsAll = false;
};

/// Adds a seed for each size at which edges surround one of the centres: kernels/evidence/radii.cl.
void findRadii(EdgeFinder& edges, const RawList& centres, float minSupport, const RawList& seeds);

/// The odds of refined lines.
class LineVerifier {
public:
    /// Gives each line that stands, and that the verifier doubts, its odds as its significance. Waits for the device.
    void run(EdgeFinder& edges, std::span<Proposal> lines);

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

gpu::StraightOutline straightOutline(const Proposal& line);

/// Odds as a significance.
double decibels(double logOdds);

/// What the verifier reads along each, to train it on: gpu::StripSize values.
std::vector<float> readStrips(EdgeFinder& edges, const std::vector<gpu::ConicFit>& fits);
std::vector<float> readStrips(EdgeFinder& edges, const std::vector<gpu::StraightOutline>& lines);

} // namespace houghscope
