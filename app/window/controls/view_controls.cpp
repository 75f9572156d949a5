#include "app/window/controls/view_controls.h"

#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/session/session.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/pane_marks.h"
#include "ui/panels/view_bar.h"
#include "ui/panels/vote_bar.h"
#include "ui/widgets.h"

#include <QAction>
#include <QLabel>

namespace houghscope {

ViewControls::ViewControls(const Workspace& workspace, ViewBar& bar, VoteBar& votes)
    : m_workspace(workspace)
{
    Canvas& canvas = workspace.canvas;
    Session& session = workspace.session;
    QAction* rectified =
        makeToggle(Action::Rectified, "Rectified &view", Qt::Key_9, "Show the plane as seen from straight ahead");
    const auto showViews = [&canvas, &bar, &votes, rectified] {
        std::vector<StageView> views = bar.views();
        votes.setSpace(views.size() <= 2 ? voteSpaceOf(views.back().stage) : nullptr);
        for (StageView& view : views) {
            view = votes.refined(view);
            view.isRectified = rectified->isChecked() && view.stage == Stage::Source;
        }
        canvas.setViews(views);
    };
    connect(&bar, &ViewBar::viewsChanged, this, showViews);
    connect(&votes, &VoteBar::changed, this, showViews);
    connect(rectified, &QAction::toggled, this, showViews);
    connect(rectified, &QAction::toggled, &canvas, &Canvas::fit);
    connect(&session, &Session::analysed, this, [&session, rectified] {
        rectified->setEnabled(!session.analysis()->result.resolved.scale.plane.empty());
        rectified->setChecked(rectified->isChecked() && rectified->isEnabled());
    });
    connect(&canvas, &Canvas::requestsChanged, this, [&] { session.setPanes(canvas.requests()); });
    connect(&session, &Session::drawn, this, [&](const std::vector<PanePicture>& pictures) {
        const LiveAnalysis& analysis = *session.analysis();
        canvas.setPictures(pictures, analysis.result.frame.size);
        const CircleSpaceParams& radii = analysis.result.resolved.of<Circle>().space;
        const Size frame = analysis.result.frame.size;
        bar.setLimits(analysis.levelCount, analysis.result.params.soughtKinds());
        votes.setRadii(
            qCeil(radii.radiusMin.value_or(2)),
            qFloor(std::min<double>(radii.radiusMax.value_or(maxFrameSide), std::max(frame.width, frame.height))));
    });
    connect(&workspace.findings, &Findings::changed, &canvas, &Canvas::updateLayers);
    canvas.addLayer([this](QPainter& painter, const Pane& pane) { paint(painter, pane); });
    canvas.setViews(bar.views());

    makeOverlayActions(bar);
    makeZoomActions(bar);
    makeSteadyAction();
}

QAction* ViewControls::makeToggle(const Action& name, const QString& text, int key, const QString& help)
{
    QAction* action = makeAction(&m_workspace.window, name, text, key, help);
    action->setCheckable(true);
    return action;
}

void ViewControls::makeOverlayActions(ViewBar& bar)
{
    m_overlays = makeToggle(Action::Overlays, "Show &overlays", Qt::Key_O, {});
    m_overlays->setChecked(true);
    connect(m_overlays, &QAction::toggled, &m_workspace.canvas, &Canvas::updateLayers);

    QAction* numbers = makeToggle(Action::Numbers, "&Numbers", Qt::Key_N, "Number the shapes");
    QAction* sizes =
        makeToggle(Action::Sizes, "&Diameters and lengths", Qt::Key_D, "Show diameters, lengths and angles");
    QAction* trails = makeToggle(Action::Trails, "T&rails", 0, "Draw where tracked circles have been");
    QAction* supported = makeToggle(Action::Supported, "Lines only on &edges", Qt::Key_E,
                                    "Leave out the faint parts of lines, where no edge supports them");
    trails->setChecked(true);
    for (const QAction* action : {numbers, sizes, trails, supported}) {
        connect(action, &QAction::toggled, this, [=, this] {
            m_workspace.findings.setLabelling(
                {numbers->isChecked(), sizes->isChecked(), trails->isChecked(), !supported->isChecked()});
        });
    }
    QAction* pin = makeToggle(Action::Pin, "&Pin result", Qt::Key_P, "Pin this result, dashed, to compare against");
    connect(pin, &QAction::toggled, &m_workspace.findings, &Findings::pin);
    bar.addSeparator();
    bar.addActions({m_overlays, numbers, sizes, supported, pin});
}

/// Only while playing, so that a frame that is paused to be measured or exported has exactly its own results.
void ViewControls::makeSteadyAction()
{
    QAction* steady = makeToggle(Action::Steady, "&Steady while playing", 0, {});
    steady->setChecked(true);
    const auto update = [this, steady] {
        Session& session = m_workspace.session;
        // A folder's pictures do not follow on from each other, and a check must judge the frame as it is.
        const bool wanted = steady->isChecked() && session.isPlaying() &&
                            session.source().kind != SourceKind::Sequence &&
                            m_workspace.document.edits().plan.isEmpty();
        if (wanted != session.request().extras.steadiness)
            session.setExtra(&Extras::steadiness, wanted);
    };
    connect(steady, &QAction::toggled, this, update);
    connect(&m_workspace.session, &Session::playingChanged, this, update);
    connect(&m_workspace.session, &Session::sourceChanged, this, update);
    connect(&m_workspace.document, &Document::changed, this, update);
}

void ViewControls::makeZoomActions(ViewBar& bar)
{
    QWidget* window = &m_workspace.window;
    Canvas& canvas = m_workspace.canvas;
    QAction* fit = makeAction(window, Action::Fit, "&Fit", Qt::Key_F, "Fit the picture to the window");
    QAction* actual = makeAction(window, Action::ActualSize, "&Actual size", Qt::Key_0, "One pixel for each pixel");
    QAction* zoomIn = makeAction(window, Action::ZoomIn, "Zoom &in", Qt::Key_Plus);
    actual->setIconText("1:1");
    zoomIn->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});
    connect(fit, &QAction::triggered, &canvas, &Canvas::fit);
    connect(actual, &QAction::triggered, &canvas, &Canvas::showActualSize);
    connect(zoomIn, &QAction::triggered, this, [&canvas] { canvas.zoomBy(1.5); });
    connect(makeAction(window, Action::ZoomOut, "Zoom o&ut", Qt::Key_Minus), &QAction::triggered, this,
            [&canvas] { canvas.zoomBy(1 / 1.5); });

    QLabel* zoom = makeLabel({}, "muted");
    zoom->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    zoom->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    zoom->setContentsMargins(0, 0, 6, 0);
    zoom->setMinimumWidth(48);
    bar.addWidget(zoom);
    bar.addActions({fit, actual});
    connect(&canvas, &Canvas::arranged, zoom, [&canvas, zoom] {
        const bool hasScale = !canvas.panes().empty() && canvas.panes().front().showsFrame();
        zoom->setText(hasScale ? QString("%1%").arg(qRound(100 * canvas.zoom())) : QString());
    });
}

void ViewControls::paint(QPainter& painter, const Pane& pane)
{
    const Params& resolved = m_workspace.session.analysis()->result.resolved;
    const std::optional<Overlay> carried = m_carried.paint(painter, pane);
    const Overlay& overlay = carried ? *carried : m_workspace.findings.overlay();
    if (m_overlays->isChecked()) {
        // Beside the source, a stage is shown bare: overlays would hide the very edges that it is there to show.
        if (isVotes(pane.view.stage))
            paintPeaks(painter, pane, overlay, resolved);
        else if (&pane == &m_workspace.canvas.panes().front())
            paintOverlay(painter, overlay, pane.target, pane.toWidget(),
                         m_workspace.canvas.panes().size() > 2 ? 0.65 : pane.weight);
    }
    paintCaptionAndAxes(painter, pane, resolved);
}

} // namespace houghscope
