#include "core/evidence/finder.h"

#include "core/evidence/limits.h"
#include "core/runtime/device_list.h"
#include "core/shapes/template/kind.h"
#include "core/shapes/template/selection.h"

#include <algorithm>

namespace houghscope {
namespace {

/// As shares of the least score: the votes that make a seed, and the support with which a fit goes on.
constexpr double seedShare = 0.65;
constexpr double fitShare = 0.75;

/// From edges to the poses of templates: kernels/template/.
class TemplateFinder final : public Finder {
public:
    explicit TemplateFinder(EdgeFinder& edges)
        : m_edges(edges)
        , m_templateEdges(edges.runtime())
    {
    }

    void start() override
    {
        const Revision planned = plan();
        if (m_plan.passes.empty())
            return;
        // A higher score only filters.
        const double score = std::min(params().score.value_or(usualTemplateScore), usualTemplateScore);
        const Features& features = m_edges.features();
        m_fitMemo.update(planned, features.revision, score, [&] {
            Runtime& runtime = m_edges.runtime();
            const std::size_t capacity =
                m_edges.listScale() * m_plan.passes.size() * (4096 + m_edges.layout().size().area() / 128);
            m_seeds.reset(runtime, capacity);
            m_fits.reset(runtime, capacity);
            for (int number = 0; const gpu::TemplatePass& pass : m_plan.passes) {
                vote(pass);
                runtime.launch({"template/votes.cl", "listPoses"}, runtime.listTeams(Team::Tile), m_votes, m_marks,
                               m_table, m_turns, pass, number++, static_cast<float>(seedShare * score),
                               m_seeds.capacity(), m_seeds.buffer());
            }
            const Edges& edges = m_edges.edges();
            runtime.enterStage("template fit");
            runtime.launch({"template/fit.cl", "fitPoses", Team::Medium}, runtime.listTeams(Team::Medium), edges.bits,
                           features.values, m_edges.layout().table, features.hasPolarity, m_passes, m_points,
                           static_cast<float>(fitShare * score), m_seeds.buffer(), m_seeds.capacity(), m_fits.buffer());
            m_fits.startReading(runtime);
        });
    }

    Proposer collect(Result& result) override
    {
        KindParams<Match>& resolved = result.resolved.of<Match>();
        resolved.score = params().score.value_or(usualTemplateScore);
        resolved.outlines.resize(m_models.size());
        std::ranges::transform(m_models, resolved.outlines.begin(), &TemplateModel::outline);
        if (m_models.empty()) {
            result.warnings.emplace_back("there is no template to look for; give a picture of one thing as template");
            return [](std::vector<Proposal>& /*proposals*/) {};
        }
        const FittedTemplates fitted{m_fits.items(m_edges.runtime()), m_plan.passes, m_models,
                                     m_edges.features().spread};
        return [&result, fitted](std::vector<Proposal>& proposals) {
            proposals = judgeMatches(fitted, result.resolved, result.frame.size);
        };
    }

    void select(Result& result, std::span<Proposal> candidates) override
    {
        keepSurest(result, candidates, "max-templates", params().maxCount);
    }

    DevicePicture votePicture(const StageView& /*view*/) override
    {
        Runtime& runtime = m_edges.runtime();
        const Size size = m_edges.layout().size();
        plan();
        runtime.reserveZeroed(m_picture, size.area() * sizeof(cl_int));
        for (const gpu::TemplatePass& pass : m_plan.passes) {
            vote(pass);
            runtime.launch({"template/votes.cl", "drawPoses"}, runtime.tileCount(size), m_votes, pass, size, m_picture);
        }
        constexpr int allVotes = 100;
        return {m_picture, packed(size), gpu::PaintVotes, {}, 0, {0, allVotes, 0}};
    }

private:
    const KindParams<Match>& params() const { return m_edges.params().of<Match>(); }

    Revision learnt()
    {
        const Params& all = m_edges.params();
        return m_learnMemo.update(params().templates, all.channel, all.gradient, [&] {
            m_models.clear();
            for (const Template& taught : params().templates)
                m_models.push_back(learn(taught, all, m_templateEdges));
        });
    }

    Revision plan()
    {
        const Layout& layout = m_edges.layout();
        return m_planMemo.update(learnt(), layout.revision, params().scales, params().angles, [&] {
            m_plan = planSearch(m_models, params().scales, params().angles, layout);
            if (m_plan.passes.empty())
                return;
            Runtime& runtime = m_edges.runtime();
            runtime.write(m_passes, m_plan.passes);
            runtime.write(m_points, m_plan.points);
            runtime.write(m_table, m_plan.table);
            runtime.write(m_turns, m_plan.turns);
        });
    }

    void vote(const gpu::TemplatePass& pass)
    {
        const Features& features = m_edges.features();
        const Edges& edges = m_edges.edges();
        Runtime& runtime = m_edges.runtime();
        runtime.enterStage("template votes");
        const auto planeSize = static_cast<std::size_t>(pass.planeSize);
        runtime.reserveZeroed(m_marks, planeSize * sizeof(cl_uint));
        runtime.reserve(m_responses, planeSize * gpu::TemplateDirections * sizeof(cl_ushort));
        runtime.reserve(m_votes, Size{pass.columns, pass.rows}.area() * pass.angles);
        const int teams = runtime.listTeams(Team::Tile);
        runtime.launch({"template/votes.cl", "markDirections"}, teams, edges.points, edges.counts, features.values,
                       m_edges.layout().levels.at(pass.votingLevel), features.hasPolarity || pass.votingLevel > 0, pass,
                       m_marks);
        runtime.launch({"template/votes.cl", "respond"}, teams, m_marks, pass.planeSize, m_responses);
        runtime.launch({"template/votes.cl", "votePoses"}, teams, m_responses, m_table, pass, m_votes);
    }

    EdgeFinder& m_edges;
    EdgeFinder m_templateEdges;
    Memo<std::vector<Template>, Channel, GradientParams> m_learnMemo;
    Memo<Revision, Revision, Interval, Interval> m_planMemo;
    Memo<Revision, Revision, double> m_fitMemo;
    std::vector<TemplateModel> m_models;
    SearchPlan m_plan;
    Buffer m_passes;
    Buffer m_points;
    Buffer m_table;
    Buffer m_turns;
    Buffer m_marks;
    Buffer m_responses;
    Buffer m_votes;
    Buffer m_picture;
    DeviceList<gpu::TemplateFit> m_seeds;
    DeviceList<gpu::TemplateFit> m_fits;
};

} // namespace

std::unique_ptr<Finder> TemplateKind::makeFinder(EdgeFinder& edges) const
{
    return std::make_unique<TemplateFinder>(edges);
}

} // namespace houghscope
