#include "core/evidence/verifier.h"

#include "core/shapes/significance.h"

#include <bit>
#include <numbers>

namespace houghscope {
namespace {

std::vector<float> closedWeights()
{
    return {
#include "core/evidence/closed_weights.inc"
    };
}

std::vector<float> straightWeights()
{
    return {
#include "core/evidence/straight_weights.inc"
    };
}

/// For the kernels of kernels/evidence/, whose first arguments are the colour pyramid.
template <typename... Arguments>
void launchOnPyramid(EdgeFinder& edges, std::string_view file, std::string_view function, const Arguments&... arguments)
{
    Runtime& runtime = edges.runtime();
    const Layout& layout = edges.layout();
    const Blurred& blurred = edges.blurred();
    const float spread = edges.features().spread;
    runtime.enterStage("verifier");
    runtime.launch({file, function, Team::Small}, runtime.listTeams(Team::Small), blurred.pixels, blurred.chromaOffset,
                   layout.table, layout.levelCount(), spread, arguments...);
}

template <typename Outline>
std::vector<float> stripsOf(EdgeFinder& edges, const std::vector<Outline>& outlines)
{
    if (outlines.empty())
        return {};
    Runtime& runtime = edges.runtime();
    Buffer given;
    Buffer strips;
    runtime.write(given, outlines);
    runtime.reserve(strips, outlines.size() * gpu::StripSize * sizeof(float));
    launchOnPyramid(edges, "evidence/strips.cl", "writeStrips", std::is_same_v<Outline, gpu::StraightOutline>, given,
                    static_cast<int>(outlines.size()), strips);
    return runtime.read<float>(strips, outlines.size() * gpu::StripSize);
}

} // namespace

void ConicVerifier::reset(Runtime& runtime, Size frame, std::size_t capacity)
{
    const Size cells{frame.width / gpu::FitCell + 1, frame.height / gpu::FitCell + 1};
    m_weightMemo.update([&] { runtime.write(m_weights, closedWeights()); });
    runtime.reserveZeroed(m_cells, cells.area() * sizeof(cl_int));
    m_fits.reset(runtime, capacity);
}

void ConicVerifier::verify(EdgeFinder& edges, bool isLast, const RawList& next)
{
    launchOnPyramid(edges, "evidence/verify.cl", "verifyFits", m_weights, m_cells, m_fits.buffer(), m_fits.capacity(),
                    isLast, next.capacity(), next.buffer());
}

void ConicVerifier::finish(EdgeFinder& edges)
{
    m_verified.reset(edges.runtime(), static_cast<std::size_t>(m_fits.capacity()));
    verify(edges, true, m_verified);
    m_verified.startReading(edges.runtime());
}

void LineVerifier::run(EdgeFinder& edges, std::span<Contender> lines)
{
    m_pictureMemo.update(edges.features().revision, [&] { m_logOdds.clear(); });
    std::vector<gpu::StraightOutline> unknown;
    for (const Contender& line : lines) {
        if (!line.rejection && !m_logOdds.contains(std::bit_cast<Key>(straightOutline(line))))
            unknown.push_back(straightOutline(line));
    }
    if (!unknown.empty()) {
        Runtime& runtime = edges.runtime();
        m_weightMemo.update([&] { runtime.write(m_weights, straightWeights()); });
        runtime.write(m_lines, unknown);
        runtime.reserve(m_answers, unknown.size() * sizeof(float));
        launchOnPyramid(edges, "evidence/verify.cl", "verifyLines", m_weights, m_lines,
                        static_cast<int>(unknown.size()), m_answers);
        const std::vector<float> answers = runtime.read<float>(m_answers, unknown.size());
        for (std::size_t i = 0; i < unknown.size(); ++i)
            m_logOdds[std::bit_cast<Key>(unknown[i])] = answers[i];
    }
    // So a significance of -10 takes every line at face value.
    constexpr double minOdds = -9;
    for (Contender& line : lines) {
        if (line.rejection)
            continue;
        const double odds = decibels(m_logOdds.at(std::bit_cast<Key>(straightOutline(line))));
        if (odds < leastSignificance({}))
            line.significance = std::min(line.significance, std::max(odds, minOdds));
    }
}

gpu::StraightOutline straightOutline(const Contender& line)
{
    const auto [from, to] = std::get<Segment>(line.outline);
    return {static_cast<float>(from.x),
            static_cast<float>(from.y),
            static_cast<float>(to.x),
            static_cast<float>(to.y),
            static_cast<cl_uint>(line.supported),
            static_cast<cl_uint>(line.supported >> 32U),
            static_cast<float>(line.significance)};
}

double decibels(double logOdds)
{
    return 10 * std::numbers::log10e * logOdds;
}

std::vector<float> readStrips(EdgeFinder& edges, const std::vector<gpu::ConicFit>& fits)
{
    return stripsOf(edges, fits);
}

std::vector<float> readStrips(EdgeFinder& edges, const std::vector<gpu::StraightOutline>& lines)
{
    return stripsOf(edges, lines);
}

} // namespace houghscope
