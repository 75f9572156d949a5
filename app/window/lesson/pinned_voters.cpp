#include "app/window/lesson/pinned_voters.h"

#include "app/window/controls/linked_views.h"
#include "app/window/controls/tool_controls.h"
#include "app/window/findings.h"
#include "app/window/lesson/vote_player.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/vote_marks.h"
#include "ui/overlay/captions.h"
#include "ui/panels/notice.h"
#include "ui/panels/vote_bar.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QAction>
#include <QSlider>

namespace houghscope {
namespace {

constexpr auto padName = "Sketch pad";
constexpr std::size_t maxVoters = 400;
constexpr std::size_t maxCrossings = 6;
/// Between the points of a stroke, on the screen.
constexpr double spacing = 11;

std::vector<EdgePoint> joined(const std::vector<std::vector<EdgePoint>>& strokes)
{
    std::vector<EdgePoint> all;
    for (const std::vector<EdgePoint>& stroke : strokes)
        all.insert(all.end(), stroke.begin(), stroke.end());
    return all;
}

} // namespace

PinnedVoters::PinnedVoters(const Workspace& workspace, ToolControls& tools, const LinkedViews& linked,
                           VotePlayer& player, VoteBar& bar)
    : m_workspace(workspace)
    , m_linked(linked)
    , m_bar(bar)
    , m_takeBack(makeAction(&workspace.window, Action::UnpinLast, "&Take back the last pin", Qt::Key_Backspace))
{
    tools.addBrush({Action::PinVoters, "&Pin pixels", Qt::Key_Y,
                    "Click or draw on the picture to pin points, and see where their votes cross"},
                   [this](const CanvasPoint& at, bool starts) { touch(at, starts); });
    auto* tool = findAction(workspace.window, Action::PinVoters);
    connect(tool, &QAction::triggered, this, [&player] { player.showVotes(&VoteSpace::hasLoci); });
    QAction* clear = makeAction(&workspace.window, Action::UnpinAll, "&Clear the pins", Qt::SHIFT | Qt::Key_Y);
    clear->setIconText("Clear");
    tool->setIconText("Pin pixels");
    bar.addTool(tool);
    bar.addTool(clear);
    connect(m_takeBack, &QAction::triggered, this, &PinnedVoters::takeBack);
    connect(clear, &QAction::triggered, this, [this] { pin({}); });
    connect(makeAction(&workspace.window, Action::SketchPad, "S&ketch pad"), &QAction::triggered, this,
            &PinnedVoters::openPad);

    connect(&workspace.session, &Session::sourceChanged, this, [this, tool] {
        pin({});
        if (isOnPad())
            tool->trigger();
    });
    connect(&workspace.session, &Session::analysed, this, [this] {
        const Frame& frame = m_workspace.session.analysis()->result.frame;
        if (const std::pair shown(frame.source, frame.index); std::exchange(m_frame, shown) != shown)
            pin({});
    });
    connect(&workspace.canvas, &Canvas::arranged, this, &PinnedVoters::offerRings, Qt::QueuedConnection);
    m_counting.setSingleShot(true);
    m_counting.callOnTimeout(this, &PinnedVoters::showCount);
    connect(&workspace.canvas, &Canvas::arranged, this, [this] { m_counting.start(0); });
    workspace.canvas.addLayer([this](QPainter& painter, const Pane& pane) { paint(painter, pane); });
    changed();
}

void PinnedVoters::pin(const std::vector<EdgePoint>& voters)
{
    m_strokes.clear();
    for (const EdgePoint& voter : voters)
        m_strokes.push_back({voter});
    m_isStroking = false;
    changed();
}

void PinnedVoters::openPad()
{
    QImage blank(720, 720, QImage::Format_RGB32);
    blank.fill(theme::panel);
    m_workspace.session.open([blank](const PixelAllocator& allocator) { return openImage(blank, padName, allocator); });
}

bool PinnedVoters::isOnPad() const
{
    return m_workspace.session.source().name == padName;
}

/// A point without a direction has nothing to show at all radii.
void PinnedVoters::offerRings()
{
    QSlider& radius = m_bar.radius();
    if (isOnPad() && radius.isVisible() && !radius.isSliderDown() && radius.value() == radius.minimum())
        radius.setValue(150);
}

void PinnedVoters::touch(const CanvasPoint& at, bool starts)
{
    m_isStroking = m_isStroking && !starts;
    if (!at.isOnPicture())
        return;
    const auto voter = isOnPad() ? std::optional(EdgePoint{at.point, {}}) : m_linked.edgeNear(at);
    const std::vector<EdgePoint> all = joined(m_strokes);
    if (!voter) {
        if (starts)
            m_workspace.notice.tell("There is no edge pixel there. File > Sketch pad takes any point.");
        return;
    }
    const double minGap = (starts ? 1 : spacing) / at.pane.scale();
    if (std::ranges::any_of(all,
                            [&](const EdgePoint& one) { return distance(one.position, voter->position) < minGap; }))
        return;
    if (all.size() >= maxVoters) {
        m_workspace.notice.tell(QString("At most %1 points can be pinned. Clear them to go on.").arg(maxVoters));
        return;
    }
    if (!std::exchange(m_isStroking, true))
        m_strokes.emplace_back();
    m_strokes.back().push_back(*voter);
    m_workspace.notice.resolve(Notice::Topic::None);
    changed();
}

void PinnedVoters::takeBack()
{
    m_strokes.pop_back();
    m_isStroking = false;
    changed();
}

void PinnedVoters::changed()
{
    m_crossingInputs.reset();
    m_takeBack->setEnabled(!m_strokes.empty());
    m_counting.start(0);
    m_workspace.canvas.updateLayers();
}

const std::vector<Crossing>& PinnedVoters::crossings()
{
    const Pane& pane = m_workspace.canvas.panes().back();
    const Params& resolved = m_workspace.session.analysis()->result.resolved;
    if (m_crossingInputs != std::tie(pane.view, pane.space, resolved)) {
        m_crossingInputs.emplace(pane.view, pane.space, resolved);
        std::vector<EdgePoint> left = joined(m_strokes);
        // Any two points lie on some shape.
        const int minVoters = left.size() > 2 ? 3 : 2;
        // A hand is less exact than an edge.
        const double tolerance = isOnPad() ? 8 : 3;
        const VoteSpace* space = voteSpaceOf(pane.view.stage);
        m_crossings.clear();
        while (space && pane.view.rowsVoted >= 1 && m_crossings.size() < maxCrossings && !left.empty()) {
            const std::optional<Crossing> best = bestCrossing(*space, pane.votes(resolved), left, tolerance);
            if (!best || best->voters < (m_crossings.empty() ? minVoters
                                                             : std::max(minVoters + 1, m_crossings.front().voters / 4)))
                break;
            m_crossings.push_back(*best);
            std::erase_if(left,
                          [&](const EdgePoint& voter) { return distance(best->shape, voter.position) <= tolerance; });
        }
    }
    return m_crossings;
}

void PinnedVoters::showCount()
{
    const std::vector<Pane>& panes = m_workspace.canvas.panes();
    const Kind* kind = isOnPad() && !panes.empty() ? stageSpec(panes.back().view.stage).kind : nullptr;
    const std::size_t count = kind != nullptr ? crossings().size() : 0;
    m_workspace.findings.setHeadline(kind == nullptr
                                         ? ""
                                         : QString("%1 points · %2 ").arg(joined(m_strokes).size()).arg(count) +
                                               countedName(*kind, count == 1));
}

void PinnedVoters::paint(QPainter& painter, const Pane& pane)
{
    if (m_strokes.empty() || m_bar.isHidden())
        return;
    paintPins(painter, pane, m_strokes, m_workspace.session.analysis()->result.resolved);
    // Under the cursor there is another line, with a rho and a theta of its own.
    const std::optional<CanvasPoint> cursor = m_workspace.input.cursor();
    bool isExplained = !cursor || cursor->pane.showsFrame();
    for (const Crossing& crossing : crossings())
        paintCrossing(painter, pane, crossing, joined(m_strokes).size(), std::exchange(isExplained, false));
}

} // namespace houghscope
