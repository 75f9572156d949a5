#include "app/window/controls/status_controls.h"

#include "app/window/findings.h"
#include "app/window/tuning/advice.h"
#include "core/frame_colours.h"
#include "core/pipeline.h"
#include "core/views.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/canvas_input.h"
#include "ui/overlay/captions.h"
#include "ui/panels/notice.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QLabel>
#include <QMenu>
#include <QStatusBar>
#include <QToolButton>

namespace houghscope {
namespace {

using namespace std::chrono_literals;

QLabel* makeField(const char* name, const char* role = nullptr)
{
    QLabel* label = makeLabel({}, role);
    label->setObjectName(name);
    // Long text is cut off rather than widening the window.
    label->setMinimumWidth(1);
    return label;
}

QString durationText(double milliseconds)
{
    if (milliseconds >= 1000)
        return QString::number(milliseconds / 1000, 'f', 1) + " s";
    return QString::number(milliseconds, 'f', milliseconds < 10 ? 2 : 0) + " ms";
}

QString describeValue(Stage stage, float value)
{
    if (stage == Stage::Edges)
        return value > 0 ? "edge" : "no edge";
    const QString number = QString::number(value, 'g', value < 1000 ? 4 : 7);
    if (isVotes(stage))
        return "votes " + number;
    return (stage == Stage::Gradient ? "gradient " : "grey ") + number;
}

} // namespace

StatusControls::StatusControls(const Workspace& workspace, QStatusBar& bar, QLabel& readout)
    : m_workspace(workspace)
    , m_readout(readout)
    , m_counts(makeField("counts", "strong"))
    , m_warning(makeField("warning"))
    , m_cursor(makeField("cursor"))
    , m_speed(makeField("speed-figures"))
    , m_present(makeField("present"))
    , m_device(new QToolButton)
    , m_devices(new QMenu("&Device", &workspace.window))
    , m_values(workspace.session, 200ms, [this] { showCursor(); })
{
    m_devices->setObjectName(Action(Action::Devices).name());
    m_device->setObjectName("device");
    m_device->setText("Starting OpenCL…");
    m_device->setMenu(m_devices);
    m_device->setPopupMode(QToolButton::InstantPopup);
    bar.setSizeGripEnabled(false);
    bar.addWidget(m_counts);
    bar.addWidget(m_warning);
    bar.addWidget(m_cursor, 1);
    watchWorker(bar);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_speed, m_device, m_present})
        bar.addPermanentWidget(widget);

    const Session* session = &workspace.session;
    connect(&workspace.findings, &Findings::changed, this, &StatusControls::showCounts);
    connect(&workspace.input, &CanvasInput::cursorMoved, this, &StatusControls::showCursor);
    connect(&workspace.canvas, &Canvas::arranged, this, &StatusControls::showCursor);
    connect(session, &Session::deviceChanged, this, &StatusControls::showDevice);
    connect(session, &Session::playingChanged, this, &StatusControls::forgetRate);
    connect(session, &Session::analysed, this, [this] {
        m_valuesAskedFor.reset();
        showSpeed();
    });
    connectFailures();
}

void StatusControls::connectFailures()
{
    const Session* session = &m_workspace.session;
    Notice& notice = m_workspace.notice;
    connect(session, &Session::detectorFailed, this, [this](const Failure& failure) {
        m_workspace.notice.warn(withLabels(failure.message), Notice::Topic::Detector);
        if (!m_workspace.session.device())
            m_device->setText("No OpenCL device");
    });
    connect(session, &Session::analysed, this, [&notice] { notice.resolve(Notice::Topic::Detector); });
    connect(session, &Session::detectorRecovered, this,
            [&notice](const QString& message) { notice.warn(message, Notice::Topic::Recovery); });
}

/// Says so when a run takes long, as it does while kernels compile.
void StatusControls::watchWorker(QStatusBar& bar)
{
    QLabel* working = makeField("working", "busy");
    working->setText("Working…");
    bar.addPermanentWidget(working);
    working->hide();
    auto* silence = new QTimer(this);
    silence->callOnTimeout(this, [this, working, wasBusy = false]() mutable {
        const bool busy = !m_workspace.session.isIdle();
        working->setVisible(std::exchange(wasBusy, busy) && busy);
        // A stalled camera has no rate.
        if (!busy && m_rate > 0 && m_sinceRate.hasExpired(qRound(2000 + 2000 / m_rate)))
            forgetRate();
    });
    connect(&m_workspace.session, &Session::compiling, working,
            [working](const QString& kernels) { working->setText("Compiling " + kernels + "…"); });
    connect(&m_workspace.session, &Session::drawn, this, [silence, working] {
        working->hide();
        working->setText("Working…");
        silence->start();
    });
    silence->start(250ms);
}

void StatusControls::showCounts()
{
    const Findings& findings = m_workspace.findings;
    const Result& result = m_workspace.session.analysis()->result;
    const QString counts =
        findings.headline().isEmpty() ? countLabel(findings.detections(), result.params) : findings.headline();
    m_counts->setText(counts);
    showReadout();

    QStringList notes;
    if (const auto added = std::ranges::count_if(findings.detections(), &Detection::isAdded); added > 0)
        notes << QString("%1 added").arg(added);
    if (findings.removedCount() > 0)
        notes << QString("%1 removed").arg(findings.removedCount());
    if (findings.selection().size() > 1)
        notes << QString("%1 selected").arg(findings.selection().size());
    if (!findings.pinnedCounts().isEmpty())
        notes << "pinned: " + findings.pinnedCounts();
    for (const std::string& warning : result.warnings) {
        // A limit that was chosen is no news, and for the usual one there is a button.
        const ParamSpec* limit = limitNamedBy(warning);
        if (limit == nullptr)
            notes << withLabels(toQt(warning));
        else if (limit->get(result.params) == limit->get({}))
            notes << toQt(warning).section(';', 0, 0);
    }
    m_warning->setText(m_warning->fontMetrics().elidedText(notes.join("; "), Qt::ElideRight, 380));
    m_warning->setToolTip(plainToolTip(notes.join('\n')));
    m_warning->setVisible(!notes.isEmpty());
}

void StatusControls::showSpeed()
{
    const Session& session = m_workspace.session;
    if (!session.analysis())
        return;
    const Result& result = session.analysis()->result;
    if (!m_sinceRate.isValid()) {
        m_sinceRate.start();
        m_shownAtRate = session.shownFrames();
    } else if (session.isPlaying()) {

        // Figures that change with every frame cannot be read.
        if (m_sinceRate.elapsed() < 700)
            return;
        const std::int64_t shown = session.shownFrames() - std::exchange(m_shownAtRate, session.shownFrames());
        m_rate = 1000.0 * static_cast<double>(shown) / static_cast<double>(m_sinceRate.restart());
    }

    QStringList figures{QString("%1 × %2").arg(result.frame.size.width).arg(result.frame.size.height)};
    if (m_rate > 0)
        figures << QString("%1 fps").arg(m_rate, 0, 'f', m_rate < 10 ? 1 : 0);
    if (session.droppedFrames() > 0 && session.source().kind != SourceKind::Scene)
        figures << QString("%1 dropped").arg(session.droppedFrames());
    figures << durationText(result.milliseconds);
    m_speed->setText(figures.join("  ·  "));
    showReadout();
}

void StatusControls::forgetRate()
{
    m_sinceRate.invalidate();
    m_rate = 0;
    showSpeed();
}

void StatusControls::showReadout()
{
    m_readout.setText(m_counts->text() + (m_rate > 0 ? QString("    %1 fps").arg(qRound(m_rate)) : QString()));
}

void StatusControls::showCursor()
{
    const auto at = m_workspace.input.cursor();
    if (at && std::exchange(m_valuesAskedFor, at->pane.view) != at->pane.view)
        m_values.ask([view = at->pane.view](Pipeline& pipeline) { return StageValues{view, pipeline.values(view)}; });
    m_cursor->setText(at ? valuesAt(at->pane, at->point) : QString());
}

QString StatusControls::valuesAt(const Pane& pane, Point point) const
{
    const Result& result = m_workspace.session.analysis()->result;
    const int x = std::clamp(qRound(point.x), 0, pane.space.width - 1);
    const int y = std::clamp(qRound(point.y), 0, pane.space.height - 1);
    QString text = QString("x %1  y %2").arg(x).arg(y);
    if (!pane.showsFrame()) {
        const auto named = [](const VoteAxis& axis, int cell) {
            return toQt(axis.name) + " " + QString::number(axis.at(cell)) + toQt(axis.unit);
        };
        const auto axes = voteSpaceOf(pane.view.stage)->axes(pane.votes(result.resolved));
        text = named(axes[0], x) + "  " + named(axes[1], y);
    } else if (pane.view.stage == Stage::Source && pane.space == result.frame.size && !result.resolved.lens.model) {
        const Rgba colour = colourAt(result.frame, x, y);
        if (result.frame.format != PixelFormat::Gray)
            text += QString("   RGB %1 %2 %3").arg(colour.red).arg(colour.green).arg(colour.blue);
    }

    const auto& [view, plane] = m_values.value();
    if (view != pane.view || plane.values.empty())
        return text;
    const auto column = std::int64_t{x} * plane.size.width / pane.space.width;
    const auto row = std::int64_t{y} * plane.size.height / pane.space.height;
    return text + "   " +
           describeValue(pane.view.stage, plane.values[static_cast<std::size_t>(row * plane.size.width + column)]);
}

void StatusControls::showDevice()
{
    const DeviceStatus status = m_workspace.session.device().value_or(DeviceStatus());
    const auto nameOf = [](const DeviceInfo& device) { return toQt(device.name).replace('&', "&&"); };
    m_device->setText(m_device->fontMetrics().elidedText(nameOf(status.current), Qt::ElideRight, 210));
    m_device->setToolTip(plainToolTip(toQt(status.current.name + "\n" + status.current.platform + " " +
                                           status.current.driver + "\nClick to switch device")));
    m_devices->clear();
    for (const DeviceInfo& device : status.all) {
        const bool isCurrent = device.index == status.current.index;
        QAction* choice = m_devices->addAction(nameOf(device) + (device.isGpu ? "\tGPU" : "\tCPU"));
        choice->setCheckable(true);
        choice->setChecked(isCurrent);
        connect(choice, &QAction::triggered, this, [this, choice, isCurrent, index = device.index] {
            choice->setChecked(isCurrent);
            m_workspace.session.switchDevice(index);
        });
    }

    constexpr std::array paths{"", "Shared textures", "Copied textures", "Copied, no OpenGL"};
    m_present->setText(paths.at(static_cast<std::size_t>(status.present)));
    m_present->setToolTip(status.sharingFailure.isEmpty() ? QString()
                                                          : plainToolTip("Sharing failed: " + status.sharingFailure));
}

} // namespace houghscope
