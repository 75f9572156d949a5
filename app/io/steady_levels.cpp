#include "app/io/decoders.h"
#include "core/levels.h"

#include <algorithm>

namespace houghscope {
namespace {

constexpr std::int64_t surveyedFrames = 16;

float spanOf(Levels range)
{
    return range.white - range.black;
}

Levels united(Levels a, Levels b)
{
    return {std::min(a.black, b.black), std::max(a.white, b.white)};
}

/// Noise moves a frame's extremes a little, which is no reason to change the levels.
bool covers(Levels range, Levels used)
{
    return spanOf(united(range, used)) <= 1.1F * spanOf(range);
}

class SteadyLevels : public Source {
public:
    SteadyLevels(std::unique_ptr<Source> source, PixelAllocator allocator)
        : m_source(std::move(source))
        , m_allocator(std::move(allocator))
    {
    }

    SourceInfo info() override { return m_source->info(); }
    void seek(std::int64_t index) override { m_source->seek(index); }
    void interrupt() override { m_source->interrupt(); }

    std::optional<Frame> next() override
    {
        std::optional<Frame> frame = m_source->next();
        if (!frame || !frame->deep)
            return frame;
        DeepPicture picture = *frame->deep;
        const Levels used = usedRange(picture);
        const Levels range = info().frameCount == 0 ? follow(used) : rangeInStack(*frame, used);
        picture.automatic = autoLevels(range, picture.nominal);
        // Such as a dim channel beside a bright one.
        if (spanOf(used) > 0 && isDrowned(used, picture.automatic))
            picture.automatic = used;
        return namingLimits(info().name, [&] { return stretched(*frame, picture, picture.automatic, m_allocator); });
    }

private:
    /// A camera's or a pipe's levels last until the light has plainly changed.
    Levels follow(Levels used)
    {
        if (!m_range || !covers(*m_range, used) || 2 * spanOf(used) < spanOf(*m_range))
            m_range = used;
        return *m_range;
    }

    /// A frame's levels never depend on which frames were read before it.
    Levels rangeInStack(const Frame& frame, Levels used)
    {
        if (!m_range && info().frameCount > 1) {
            survey(frame.deep->nominal);
            m_source->seek(frame.index + 1);
        }
        if (!m_range || frame.deep->nominal != m_nominal)
            return used;
        return covers(*m_range, used) ? *m_range : united(*m_range, used);
    }

    void survey(Levels nominal)
    {
        m_nominal = nominal;
        const std::int64_t last = info().frameCount - 1;
        const std::int64_t steps = std::min(last, surveyedFrames - 1);
        for (std::int64_t step = 0; step <= steps; ++step) {
            m_source->seek(last * step / steps);
            const std::optional<Frame> frame = nextIfSound();
            if (frame && frame->deep && frame->deep->nominal == nominal) {
                const Levels used = usedRange(*frame->deep);
                m_range = united(m_range.value_or(used), used);
            }
        }
    }

    /// A fault is reported when its frame's turn comes.
    std::optional<Frame> nextIfSound()
    {
        try {
            return m_source->next();
        } catch (const InputError&) {
            return {};
        }
    }

    std::unique_ptr<Source> m_source;
    PixelAllocator m_allocator;
    std::optional<Levels> m_range;
    Levels m_nominal;
};

} // namespace

std::unique_ptr<Source> withSteadyLevels(std::unique_ptr<Source> source, const PixelAllocator& allocator)
{
    return std::make_unique<SteadyLevels>(std::move(source), allocator);
}

} // namespace houghscope
