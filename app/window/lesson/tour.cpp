#include "app/window/lesson/tour.h"

#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/lesson/pinned_voters.h"
#include "app/window/session/player.h"
#include "app/window/session/session.h"
#include "app/window/tuning/template_controls.h"
#include "ui/panels/tour_card.h"
#include "ui/panels/view_bar.h"
#include "ui/panels/vote_bar.h"
#include "ui/widgets.h"

#include <QAction>
#include <QSlider>

namespace houghscope {
namespace {

struct Step {
    const char* title;
    const char* text;
    Stage stage;
    bool showsWholeCurves = false;
    int pinCount = 0; ///< On a shape of the stage's kind.
    std::optional<Action::Id> action = std::nullopt;
};

const std::array steps{
    Step{"Edges vote",
         "The detector first finds the edge pixels, shown on the right. None of them knows which shape it "
         "is part of, so each votes for all the shapes that it could lie on.",
         Stage::Edges},
    Step{"A pixel is a sinusoid",
         "Each place on the right is one line, of angle θ and at distance ρ from the top-left "
         "corner. All the lines through the pinned pixel make up its sinusoid. Point along it to see them turn.",
         voteStage(kindOf(Line())), true, 1},
    Step{"A line is a crossing",
         "These pixels lie on one line, so their sinusoids meet in one place, whose θ and ρ are "
         "that line's. Finding lines has become finding peaks.",
         voteStage(kindOf(Line())), true, 6},
    Step{"All pixels vote",
         "Row by row, every edge pixel adds its sinusoid. Straight edges pile up in bright points, "
         "while discs leave only bands. Drag the Replay slider to go back and forth.",
         voteStage(kindOf(Line())), true, 0, Action::ReplayVotes},
    Step{"Direction saves votes",
         "An edge pixel also knows which way it faces, so Houghscope lets it vote only within "
         "7.5° of that: the solid part of each sinusoid. The peaks stay, and most of the clutter goes.",
         voteStage(kindOf(Line())), false, 3},
    Step{"A circle is a crossing of rings",
         "For circles of one radius, each place on the right is a centre. A pixel "
         "votes for a ring around itself, and the rings of one circle's pixels meet at its centre.",
         voteStage(kindOf(Circle())), true, 5},
    Step{"Finding the radius",
         "Here a pixel votes only along its normal. As the radius grows, the votes of each circle "
         "close in, focus to a point at its true radius, and part again.",
         voteStage(kindOf(Circle())), false, 0, Action::SweepRadius},
    Step{"All radii at once",
         "The detector votes for all radii together, the large ones on shrunken copies of the "
         "picture. Every centre is now a peak. Point at one to see its circle.",
         voteStage(kindOf(Circle()))},
    Step{"Any outline can vote",
         "One thing, the green plate, has been boxed. Each edge pixel now votes for where the plate's middle would be, "
         "if the pixel were a part of it, at every angle. Drag a box round anything in your own pictures to do the "
         "same.",
         voteStage(kindOf(Match()))},
    Step{"Your turn",
         "Click points or draw strokes on the left, and watch their sinusoids cross. Choose Circle votes "
         "under View for rings. Pin pixels does the same with the edges of any picture.",
         voteStage(kindOf(Line())), false, 0, Action::SketchPad},
};

constexpr int lastStep = steps.size() - 1;

} // namespace

Tour::Tour(const Workspace& workspace, TourCard& card, ViewBar& views, VoteBar& votes, PinnedVoters& pins)
    : m_workspace(workspace)
    , m_card(card)
    , m_views(views)
    , m_votes(votes)
    , m_pins(pins)
{
    connect(makeAction(&workspace.window, Action::Tour, "&Tour of the Hough transform", Qt::SHIFT | Qt::Key_F1),
            &QAction::triggered, this, &Tour::start);
    connect(&card, &TourCard::stepRequested, this,
            [this](int by) { m_step + by > lastStep ? end() : go(m_step + by); });
    connect(&card, &TourCard::closeRequested, this, &Tour::end);
    connect(&workspace.session, &Session::sourceChanged, this, [this] {
        if (const std::optional<std::int64_t> index = std::exchange(m_frameToRestore, std::nullopt))
            m_workspace.session.player().seek(*index);
        if (m_awaitsScene && m_workspace.session.source().kind == SourceKind::Scene) {
            m_workspace.session.player().setPlaying(false);
            m_workspace.session.player().seek(0);
        }
    });
    connect(&workspace.session, &Session::drawn, this, [this] {
        if (m_awaitsScene && showsStillScene())
            stageStep();
    });
}

void Tour::start()
{
    if (m_card.isHidden()) {
        const Session& session = m_workspace.session;
        const QList<QAction*> layouts = m_views.layoutActions();
        m_restore = [this, params = m_workspace.document.params(), reopen = session.reopener(),
                     source = session.source(), index = session.analysis() ? session.analysis()->result.frame.index : 0,
                     stage = m_views.stage(), layout = *std::ranges::find_if(layouts, &QAction::isChecked)] {
            m_workspace.document.apply("End of the tour", [&](Edits& edits) { edits.params = params; });
            // A picture that was opened meanwhile stays.
            const SourceInfo& now = m_workspace.session.source();
            if (reopen && now.name != source.name && (now.kind == SourceKind::Scene || m_pins.isOnPad())) {
                m_frameToRestore = source.frameCount > 1 ? std::optional(index) : std::nullopt;
                reopen();
            }
            trigger(Action::Select);
            m_views.setStage(stage);
            layout->trigger();
        };
    }
    m_workspace.document.apply("Tour's parameters", [](Edits& edits) { edits.params = {}; });
    trigger(Action::Select);
    go(0);
}

void Tour::go(int step)
{
    m_step = step;
    if (m_workspace.document.params().find[kindIndex<Match>])
        m_workspace.document.setParam("template", {});
    m_card.showStep(step, lastStep + 1, steps.at(step).title, steps.at(step).text);
    if (step == lastStep || showsStillScene()) {
        stageStep();
        return;
    }
    m_awaitsScene = true;
    m_card.setReady(false);
    trigger(Action::Select);
    trigger(Action::Scene);
}

void Tour::stageStep()
{
    const Step& step = steps.at(m_step);
    m_awaitsScene = false;
    m_card.setReady(true);
    if (step.stage == voteStage(kindOf(Match()))) {
        const Region plate{Region::Shape::Rectangle, {{1146, 620}, {1256, 702}}};
        m_workspace.document.apply("Tour's template", [&](Edits& edits) {
            edits.params.find = kindSet<Match>;
            edits.params.of<Match>().templates = {{"plate", cutOut(m_workspace.session.analysis()->result, plate)}};
        });
    }
    m_views.showBesideSource(step.stage);
    trigger(Action::Fit);
    m_votes.replay().setChecked(false);
    m_votes.sweep().setChecked(false);
    m_votes.wholeCurves().setChecked(step.showsWholeCurves);
    m_votes.progress().setValue(m_votes.progress().maximum());
    m_votes.radius().setValue(m_votes.radius().minimum());

    // The largest shape of the kind gives the pins most room. Below 90°, a line's rho lies within the picture.
    const Kind* kind = stageSpec(step.stage).kind;
    const auto size = [kind](const Detection& one) {
        const auto* line = std::get_if<Line>(&one.shape);
        return &kindOf(one.shape) == kind && (line == nullptr || line->thetaDeg < 90)
                   ? kind->sizeOf(one.shape, Scale({}))
                   : -1;
    };
    const std::vector<Detection>& found = m_workspace.findings.detections();
    const auto largest = std::ranges::max_element(found, {}, size);
    std::vector<EdgePoint> voters;
    if (step.pinCount > 0 && largest != found.end() && size(*largest) >= 0) {
        const auto outline = kind->outline(largest->shape, m_workspace.findings.overlay().frame);
        for (int i = 0; outline && i < step.pinCount; ++i) {
            const auto [position, normal] = pointOn(*outline, (i + 0.5) / step.pinCount);
            voters.push_back({position, normal});
        }
        if (kind->voteSpace()->hasRadius())
            m_votes.radius().setValue(qRound(size(*largest) / 2));
    }
    m_pins.pin(voters);
    if (step.action)
        trigger(*step.action);
}

void Tour::end()
{
    m_awaitsScene = false;
    m_card.hide();
    if (const auto restore = std::exchange(m_restore, {}))
        restore();
}

void Tour::trigger(Action::Id action) const
{
    findAction(m_workspace.window, action)->trigger();
}

bool Tour::showsStillScene() const
{
    const Session& session = m_workspace.session;
    if (!session.analysis() || session.source().kind != SourceKind::Scene || session.isPlaying())
        return false;
    const Result& result = session.analysis()->result;
    return result.frame.source == session.source().name.toStdString() && result.frame.index == 0 &&
           result.params == m_workspace.document.params();
}

} // namespace houghscope
