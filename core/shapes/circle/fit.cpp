#include "core/shapes/circle/fit.h"

#include "core/geometry/angles.h"
#include "core/shapes/strokes.h"

#include <cmath>

namespace houghscope {
namespace {

/// See loadDirections() in kernels/circle/outline.h.
std::vector<float> directionTable()
{
    constexpr std::size_t half = std::size_t{2} * gpu::MaxDirections;
    std::vector<float> table(2 * half);
    for (std::size_t count = 1; count <= gpu::MaxDirections; count *= 2) {
        for (std::size_t i = 0; i < count; ++i) {
            const double angle = toRadians(360.0 * static_cast<double>(i) / static_cast<double>(count));
            table[count + i] = static_cast<float>(std::cos(angle));
            table[half + count + i] = static_cast<float>(std::sin(angle));
        }
    }
    return table;
}

} // namespace

void CircleFitStage::run(EdgeFinder& finder, const CircleVotes& votes, bool findsShortArcs, ConicVerifier& verifier)
{
    Runtime& runtime = finder.runtime();
    const Layout& layout = finder.layout();
    const Edges& edges = finder.edges();
    const Features& features = finder.features();
    const float stroke = widestStroke(finder.params());
    m_memo.update(votes.revision, findsShortArcs, stroke, [&] {
        m_directionMemo.update([&] { runtime.write(m_directions, directionTable()); });
        const float leniency = findsShortArcs ? 0.55F : 1.0F;
        const int teams = runtime.listTeams(Team::Small);
        // Dots of radius 2, packed as closely as they can be told apart, need a quarter of this. Rings find more.
        const std::size_t capacity =
            finder.listScale() * (votes.cellCount / (votes.method == CircleMethod::Classic ? 3 : 12) + 1024);

        runtime.enterStage("circle peaks");
        m_centres.reset(runtime, capacity);
        runtime.launch({"circle/peaks.cl", "findCentres"}, votes.tileCount, votes.votes, votes.planes, votes.range,
                       centreLimits, leniency, votes.method == CircleMethod::Gradient, m_centres.capacity(),
                       m_centres.buffer());
        verifier.reset(runtime, layout.size(), capacity / 2);
        const RawList& fits = verifier.fits();
        m_seeds.reset(runtime, capacity);
        m_windows.reset(runtime, capacity);
        const auto search = [&](const RawList& places, float agreement, float leastLinked) {
            runtime.enterStage("circle radii");
            runtime.launch({"circle/radii.cl", "findRadii", Team::Small}, teams, edges.bits, features.values,
                           layout.table, features.hasPolarity, m_directions, places.buffer(), places.capacity(),
                           agreement, leniency, m_seeds.capacity(), m_seeds.buffer());
            runtime.enterStage("circle fit");
            runtime.launch({"circle/fit.cl", "fitCircles", Team::Small}, teams, edges.bits, features.values,
                           layout.table, features.hasPolarity, features.spread, stroke, m_directions, m_seeds.buffer(),
                           m_seeds.capacity(), votes.range, 0.33F, leniency, leastLinked, verifier.cells(),
                           fits.capacity(), fits.buffer());
        };
        search(m_centres, 0.42F, 0);
        m_seeds.reset(runtime, capacity);
        verifier.reseed(finder, m_seeds);
        runtime.enterStage("circle radii");
        // Windows try every radius, on fine detail, so only their good fits count.
        constexpr float goodLinked = 0.6F;
        runtime.launch({"circle/windows.cl", "findWindows", Team::Medium}, runtime.listTeams(Team::Medium), edges.bits,
                       features.values, layout.table, layout.levelCount(), m_directions, fits.buffer(), fits.capacity(),
                       votes.range, goodLinked, m_windows.capacity(), m_windows.buffer());
        search(m_windows, 0.6F, goodLinked);
        verifier.finish(finder);
    });
}

} // namespace houghscope
