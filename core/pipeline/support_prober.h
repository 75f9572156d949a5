#pragma once

#include "core/edges/edge_finder.h"

#include <span>

namespace houghscope {

/// Finds the parts of straight outlines along which edges run; see kernels/views/support.cl.
class SupportProber {
public:
    /// A list for each shape, empty unless its outline is straight. Waits for the device.
    std::vector<std::vector<Segment>> spans(EdgeFinder& edges, std::span<const Shape> shapes);

private:
    Buffer m_probes;
    Buffer m_supported;
};

} // namespace houghscope
