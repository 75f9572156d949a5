#include "core/evidence/verifier.h"

#include "core/evidence/significance.h"

#include <bit>
#include <limits>
#include <numbers>

namespace houghscope {
namespace {

enum class Round : std::uint8_t { Rough, Exact, Concentric };

constexpr KernelName verifyKernel{"evidence/verify.cl", "verify", Team::Medium};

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
void launchOnPyramid(EdgeFinder& edges, const KernelName& name, const Arguments&... arguments)
{
    Runtime& runtime = edges.runtime();
    const Layout& layout = edges.layout();
    const Blurred& blurred = edges.blurred();
    const float spread = edges.features().spread;
    runtime.enterStage("verifier");
    // Outlines differ much in their work, so there are more teams than fit on a GPU at once.
    runtime.launch(name, runtime.listTeams(Team::Small), blurred.pixels, blurred.chromaOffset, layout.table,
                   layout.levelCount(), spread, arguments...);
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
    launchOnPyramid(edges, {"evidence/strips.cl", "writeStrips", Team::Medium},
                    std::is_same_v<Outline, gpu::StraightOutline>, given, static_cast<int>(outlines.size()), strips);
    return runtime.read<float>(strips, outlines.size() * gpu::StripSize);
}

} // namespace

void findRadii(EdgeFinder& edges, const RawList& centres, float minSupport, const RawList& seeds)
{
    Runtime& runtime = edges.runtime();
    const Features& features = edges.features();
    const Edges& found = edges.edges();
    runtime.enterStage("radii");

    runtime.launch({"evidence/radii.cl", "findRadii", Team::Small}, runtime.listTeams(Team::Small), found.bits,
                   features.values, edges.layout().table, found.counts, features.hasPolarity, minSupport,
                   centres.buffer(), centres.capacity(), seeds.capacity(), seeds.buffer());
}

void ConicVerifier::run(EdgeFinder& edges, const RawList& seeds, const Buffer& merits, gpu::ConicModel model,
                        std::string_view stage)
{
    Runtime& runtime = edges.runtime();
    const Features& features = edges.features();
    const Edges& found = edges.edges();
    const Layout& layout = edges.layout();
    const Size cells{layout.size().width / gpu::FitCell + 1, layout.size().height / gpu::FitCell + 1};
    const int capacity = seeds.capacity();
    model.listsAll = m_listsAll ? 1 : 0;
    m_weightMemo.update([&] { runtime.write(m_weights, closedWeights()); });
    for (RawList* list : std::array<RawList*, 4>{&m_seeds, &m_laterSeeds, &m_windows, &m_verified})
        list->reset(runtime, capacity);

    const auto fitAndVerify = [&](const RawList& from, Round round) {
        runtime.enterStage(stage);
        runtime.reserveZeroed(m_cells, cells.area() * sizeof(cl_int));
        m_fits.reset(runtime, capacity);
        // An exact fit has more places, and the slowest one sets a GPU's pace.
        constexpr KernelName rough{"evidence/fit.cl", "fitConics", Team::Small};
        constexpr KernelName exact{"evidence/fit.cl", "fitConics", Team::Double};
        const KernelName fit = round == Round::Rough ? rough : exact;
        runtime.launch(fit, runtime.listTeams(fit.team), found.bits, features.values, layout.table, found.counts,
                       features.hasPolarity, features.spread, model, round == Round::Rough, from.buffer(), merits,
                       m_cells, capacity, m_fits.buffer());
        launchOnPyramid(edges, verifyKernel, m_weights, 0, model, round == Round::Exact, m_cells, m_fits.buffer(),
                        capacity, (round == Round::Rough ? m_seeds : m_laterSeeds).buffer(), m_windows.buffer(),
                        m_verified.buffer());
    };
    fitAndVerify(seeds, Round::Rough);
    fitAndVerify(m_seeds, Round::Exact);
    findRadii(edges, m_windows, model.minSupport, m_laterSeeds);
    fitAndVerify(m_laterSeeds, Round::Concentric);
    m_verified.startReading(runtime);
}

void LineVerifier::run(EdgeFinder& edges, std::span<Proposal> lines)
{
    m_pictureMemo.update(edges.features().revision, [&] { m_logOdds.clear(); });
    std::vector<gpu::StraightOutline> unknown;
    for (const Proposal& line : lines) {
        if (!line.rejection && !m_logOdds.contains(std::bit_cast<Key>(straightOutline(line))))
            unknown.push_back(straightOutline(line));
    }
    if (!unknown.empty()) {
        Runtime& runtime = edges.runtime();
        m_weightMemo.update([&] { runtime.write(m_weights, straightWeights()); });
        runtime.write(m_lines, unknown);
        runtime.reserve(m_answers, unknown.size() * sizeof(float));
        gpu::ConicModel judgesAll{};
        judgesAll.minLogOdds = std::numeric_limits<float>::lowest();
        const Buffer& unused = m_answers;
        launchOnPyramid(edges, verifyKernel, m_weights, static_cast<int>(unknown.size()), judgesAll, false, unused,
                        m_lines, 0, unused, unused, m_answers);
        const std::vector<float> answers = runtime.read<float>(m_answers, unknown.size());
        for (std::size_t i = 0; i < unknown.size(); ++i)
            m_logOdds[std::bit_cast<Key>(unknown[i])] = answers[i];
    }
    // So a significance of -10 takes every line at face value.
    constexpr double minOdds = -9;
    for (Proposal& line : lines) {
        if (line.rejection)
            continue;
        const double odds = decibels(m_logOdds.at(std::bit_cast<Key>(straightOutline(line))));
        if (odds < minSignificance({}))
            line.significance = std::min(line.significance, std::max(odds, minOdds));
    }
}

gpu::StraightOutline straightOutline(const Proposal& line)
{
    const auto shrunk = [&](Point point) {
        return std::ldexp(1, -line.level) * (point + Point{0.5, 0.5}) - Point{0.5, 0.5};
    };
    const Point from = shrunk(std::get<Segment>(line.outline).from);
    const Point to = shrunk(std::get<Segment>(line.outline).to);
    return {line.level,
            static_cast<float>(from.x),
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
