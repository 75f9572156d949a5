#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <tuple>

namespace houghscope {

/// Changes whenever a stage's output does, so that later stages can take it as an input.
using Revision = std::uint64_t;

/// Never the same twice, so a stage also notices when its input comes from another stage than before.
inline Revision nextRevision()
{
    static std::atomic<Revision> last = 0;
    return ++last;
}

/// Remembers the inputs that a stage last ran with.
template <typename... Inputs>
class Memo {
public:
    /// Calls `work` unless it has already succeeded with these inputs, and returns the output's revision.
    template <typename Work>
    Revision update(const Inputs&... inputs, const Work& work)
    {
        if (m_inputs != std::tie(inputs...)) {
            m_inputs.reset();
            work();
            m_inputs.emplace(inputs...);
            m_revision = nextRevision();
        }
        return m_revision;
    }

private:
    std::optional<std::tuple<Inputs...>> m_inputs;
    Revision m_revision = 0;
};

} // namespace houghscope
