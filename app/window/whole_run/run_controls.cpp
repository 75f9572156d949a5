#include "app/window/whole_run/run_controls.h"

#include "app/io/extension.h"
#include "app/io/files.h"
#include "app/io/picture.h"
#include "app/window/controls/file_dialogs.h"
#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/full_screen.h"
#include "app/window/session/player.h"
#include "app/window/session/session.h"
#include "core/kind.h"
#include "ui/panels/notice.h"
#include "ui/panels/run_panel.h"
#include "ui/widgets.h"

#include <QFileInfo>
#include <QMenu>

namespace houghscope {
namespace {

bool hasManyFrames(const SourceInfo& source)
{
    return (source.kind == SourceKind::Video || source.kind == SourceKind::Sequence) && QFileInfo::exists(source.name);
}

} // namespace

RunControls::RunControls(const Workspace& workspace, RunPanel& panel, FullScreen& fullScreen, DeviceOptions device)
    : m_workspace(workspace)
    , m_panel(panel)
    , m_fullScreen(fullScreen)
    , m_device(std::move(device))
{
    addActions();
    panel.placeActions(workspace.window);
    panel.plot().setNamer([this](std::int64_t index) { return nameOfFrame(index); });
    m_ticker.setInterval(100);
    m_ticker.callOnTimeout([this] { collect(); });

    connect(&panel.plot(), &SeriesPlot::chosen, this, &RunControls::jumpTo);
    connect(&panel, &RunPanel::failureChosen, this, &RunControls::jumpTo);
    connect(&panel, &RunPanel::plotChosen, this, &RunControls::showPlot);
    connect(&workspace.session, &Session::sourceChanged, this, &RunControls::close);
    connect(&workspace.session, &Session::sourceFailed, this, [this] { m_jumpingTo.reset(); });
    connect(&workspace.session, &Session::analysed, this, &RunControls::showFrame);
    connect(&workspace.findings, &Findings::selectionChanged, this, &RunControls::followSelection);
    connect(&workspace.document, &Document::changed, this, [this] {
        m_results.setAxes(m_workspace.document.params().axes);
        m_results.setCorrections(m_workspace.document.edits().corrections);
        showPlot();
    });
    close();
}

void RunControls::addActions()
{
    QWidget* window = &m_workspace.window;
    const auto add = [&](const Action& name, const QString& text, const QKeySequence& keys, const QString& help,
                         auto act) {
        QAction* made = makeAction(window, name, text, keys, help);
        connect(made, &QAction::triggered, this, act);
        return made;
    };
    add(Action::RunAll, "Run &all frames", Qt::CTRL | Qt::SHIFT | Qt::Key_R,
        "Run the whole video or folder in the background, and plot what is found", [this] { start(); })
        ->setIconText("Run all");
    add(Action::Rerun, "Run again", {}, "Run all frames with the present parameters", [this] { start(); });
    add(Action::CancelRun, "&Cancel the run", Qt::CTRL | Qt::Key_Comma, {}, &RunControls::cancel);
    add(Action::PlotMotion, "Plot m&otion", Qt::CTRL | Qt::Key_M,
        "Track the shapes through the whole video, and plot one against time", &RunControls::plotMotion);
    add(Action::EnlargePlot, "Enlarge the plot", {}, {}, [] {})->setCheckable(true);
    add(Action::ExportPlot, "Save the plot…", {}, "Save the plot, as a picture or a table", [this] {
        askToSave(m_workspace, "Save the plot", {"PNG picture (*.png)", "CSV table (*.csv)"}, "-plot.png",
                  [this](const QString& path) { savePlot(path); });
    });
    add(Action::CloseRun, "Close the plot", {}, {}, &RunControls::close);
    QAction* rows =
        add(Action::ExportAll, "Detections of &all frames…", {}, "Export the detections of all frames", [this] {
            askToSave(m_workspace, "Export the detections of all frames",
                      {"CSV table (*.csv)", "JSON Lines (*.jsonl)", "ImageJ ROIs (*.zip)"}, "-detections.csv",
                      [this](const QString& path) { exportAll(path, false); });
        });
    QAction* verdicts = add(Action::ExportVerdicts, "V&erdicts of all parts…", {}, "Export each part's checks", [this] {
        askToSave(m_workspace, "Export the verdicts of all parts", {"CSV table (*.csv)", "JSON Lines (*.jsonl)"},
                  "-verdicts.csv", [this](const QString& path) { exportAll(path, true); });
    });
    QAction* report = add(Action::ReportAll, "Report of all fra&mes…", {}, "Save a report of all frames", [this] {
        askToSave(m_workspace, "Save a report of all frames", {reportFilter}, "-report.html",
                  [this](const QString& path) {
                      if (checkExtension(m_workspace, path, {"html", "htm"}))
                          start(path);
                  });
    });
    auto* menu = window->findChild<QMenu*>(Action(Action::Export).name());
    menu->insertSeparator(&action(Action::Record));
    menu->insertActions(&action(Action::Record), {rows, verdicts, report});
}

QAction& RunControls::action(const Action& name) const
{
    return *findAction(m_workspace.window, name);
}

QString RunControls::nameOfFrame(std::int64_t index) const
{
    const QString file = toQt(m_results.sourceAt(index));
    const bool isOwnFile = !file.isEmpty() && file != m_workspace.session.source().name;
    return isOwnFile ? QFileInfo(file).fileName() : QString("Frame %1").arg(index + 1);
}

void RunControls::exportAll(const QString& path, bool asVerdicts)
{
    if (!checkExtension(m_workspace, path,
                        QStringList{"csv", "jsonl", "json"} + (asVerdicts ? QStringList() : QStringList{"zip"})))
        return;
    if (isOutdated() || (!m_isComplete && !m_running))
        start();
    const auto save = [this, path, asVerdicts, earlier = m_whenComplete] {
        if (earlier)
            earlier();
        const auto work = [results = m_results, verdicts = m_verdicts, path, asVerdicts](Pipeline&,
                                                                                         const LiveAnalysis&) {
            asVerdicts ? verdicts.save(path) : results.save(path);
        };
        m_workspace.session.post({work, [this, path](const QString& error) { reportOutcome(path, error); }});
    };
    if (m_running)
        m_whenComplete = save;
    else
        save();
}

void RunControls::start(const QString& reportPath)
{
    cancel();
    const Session& session = m_workspace.session;
    const Edits& edits = m_workspace.document.edits();
    WholeRun::Order order{
        session.source().name, session.request().params, m_device, reportPath, edits.corrections, edits.plan};
    order.device.selector = std::to_string(session.device().value_or(DeviceStatus()).current.index);
    if (const auto followed = m_results.firstFollowed())
        m_followedBefore = followed;
    m_seeksMover = false;
    m_results = RunResults(order.params, order.corrections);
    m_verdicts = RunVerdicts(order.plan);
    m_inspectedWith = order.corrections;
    m_panel.setInspecting(!order.plan.isEmpty());
    m_isComplete = false;
    if (!reportPath.isEmpty())
        m_whenComplete = [this, reportPath] { reportOutcome(reportPath, {}); };

    m_running = std::make_shared<WholeRun>();
    // The new thread waits for the last to finish its frame, so that the GUI thread need not.
    m_thread = std::jthread([run = m_running, order, last = std::move(m_thread)](const std::stop_token& stop) mutable {
        last = {};
        run->perform(order, stop);
    });
    m_ticker.start();
    // Playing would take half of the device's time.
    m_workspace.session.player().setPlaying(false);
    m_fullScreen.setShown(m_panel, true);
    showPlot();
}

void RunControls::plotMotion()
{
    // Its size and x come first.
    constexpr int heightProperty = 2;
    m_workspace.document.apply("Plot motion", [&](Edits& edits) {
        edits.params.track = true;
        // So that heights run up.
        if (const auto& analysis = m_workspace.session.analysis(); analysis && !edits.params.axes)
            edits.params.axes = Axes{{0, analysis->result.frame.size.height - 1.0}};
    });
    action(Action::Select).trigger();
    start();
    m_seeksMover = true;
    m_panel.wantProperty(heightProperty);
    m_workspace.notice.tell("Click a shape to plot it instead. Shift and a click on another measures from that one.");
}

void RunControls::savePlot(const QString& path)
{
    if (!checkExtension(m_workspace, path, {"png", "csv"}))
        return;
    SeriesPlot& plot = m_panel.plot();
    AnswerTable table = plot.table();
    if (m_panel.chosenProperty() >= 0)
        table.columns.back() = m_panel.chosenTitle().toStdString();
    saveAndReport(m_workspace, path, [&] {
        saveFile(path, hasExtension(path, {"csv"}) ? QByteArray::fromStdString(formatTable(table, ','))
                                                   : encodeImage(plot.grab().toImage(), "png", path));
    });
}

void RunControls::collect()
{
    WholeRun::News news = m_running->take();
    const bool hasEnded = news.hasEnded;
    const QString error = news.error;
    m_verdicts.append(std::move(news.parts));
    m_results.append(std::move(news));
    if (hasEnded)
        finish(error);
    followSelection();
    if (m_followedBefore && !m_results.firstFollowed())
        m_results.follow(m_followedBefore->second, m_followedBefore->first);
    if (hasEnded && m_seeksMover && !m_results.firstFollowed())
        m_results.followMover();
    showPlot();
}

void RunControls::finish(const QString& error)
{
    m_ticker.stop();
    m_running.reset();
    m_isComplete = error.isEmpty();
    const auto next = std::exchange(m_whenComplete, {});
    if (!m_isComplete)
        m_workspace.notice.warn(error, Notice::Topic::Output);
    else if (next)
        next();
    else if (const QString warnings = m_results.warnings().text(); !warnings.isEmpty())
        m_workspace.notice.warn(warnings, Notice::Topic::Output);
}

void RunControls::reportOutcome(const QString& path, const QString& error) const
{
    if (const QString warnings = m_results.warnings().text(); error.isEmpty() && !warnings.isEmpty())
        m_workspace.notice.warn("Saved " + path + ". " + warnings, Notice::Topic::Output);
    else
        reportSaved(m_workspace, path, error);
}

void RunControls::cancel()
{
    m_thread.request_stop();
    m_ticker.stop();
    m_running.reset();
    if (std::exchange(m_whenComplete, {}))
        m_workspace.notice.tell("The run was cancelled before its file was saved.");
    showState();
}

void RunControls::close()
{
    cancel();
    m_results = RunResults();
    m_followedBefore.reset();
    m_verdicts = RunVerdicts();
    m_panel.setInspecting(false);
    m_isComplete = false;
    m_jumpingTo.reset();
    m_fullScreen.setShown(m_panel, false);
    showPlot();
}

bool RunControls::isOutdated() const
{
    const Edits& edits = m_workspace.document.edits();
    return m_results.params() != m_workspace.session.request().params || m_verdicts.plan() != edits.plan ||
           (!edits.plan.isEmpty() && m_inspectedWith != edits.corrections);
}

void RunControls::followSelection()
{
    const std::vector<Detection>& selection = m_workspace.findings.selection();
    if (selection.empty() || selection.size() > 2 || m_jumpingTo)
        return;
    const std::int64_t index = m_workspace.session.analysis()->result.frame.index;
    const bool isAnother = m_results.follow(selection.front(), index);
    if (isAnother && m_isComplete && m_results.needsTracking())
        m_workspace.notice.offer("Without tracking, this shape is followed through few frames.", "Track it", [this] {
            m_workspace.document.apply("Track", [](Edits& edits) { edits.params.track = true; });
            action(Action::Rerun).trigger();
        });
    const bool isRelative = selection.size() == 2;
    if (((isAnother || isRelative) &&
         m_results.measureFrom(isRelative ? std::optional(selection.back()) : std::nullopt, index)) ||
        isAnother)
        showPlot();
}

void RunControls::jumpTo(std::int64_t index)
{
    const Session& session = m_workspace.session;
    if (session.analysis() && (session.isPlaying() || session.analysis()->result.frame.index != index))
        m_jumpingTo = index;
    m_workspace.session.player().setPlaying(false);
    m_workspace.session.player().seek(index);
}

void RunControls::showFrame()
{
    const Frame& frame = m_workspace.session.analysis()->result.frame;
    m_panel.setCurrent(frame.index);
    if (m_jumpingTo != frame.index)
        return;
    // The selection stays with the shape that is plotted.
    if (!m_results.properties().empty()) {
        Findings& findings = m_workspace.findings;
        const std::optional<Shape> shape = m_results.followedAt(frame.index);
        const auto same = std::ranges::find_if(findings.detections(), [&](const Detection& one) {
            return shape && isSameShape(rawShapeOf(one), *shape, frame.size);
        });
        findings.select(same == findings.detections().end() ? std::nullopt : std::optional(*same));
    }
    m_jumpingTo.reset();
}

void RunControls::showPlot()
{
    const std::vector<RunResults::Property> properties = m_results.properties();
    QStringList titles = m_verdicts.titles(m_results.params().scale);
    const auto checks = titles.size();
    for (const RunResults::Property& property : properties)
        titles << property.title;
    m_panel.setProperties(titles);

    std::map<std::int64_t, QString> faults = m_verdicts.failures([this](auto index) { return nameOfFrame(index); });
    m_panel.setFailures(faults);
    for (const auto& [index, message] : m_results.faults())
        faults[index] = message;
    const int chosen = m_panel.chosenProperty();
    std::vector<SeriesPlot::Series> series = m_results.counts();
    if (chosen >= 0)
        series = {chosen < checks ? m_verdicts.seriesOf(chosen) : m_results.seriesOf(properties.at(chosen - checks))};
    m_panel.plot().setTimes(m_results.times());
    m_panel.plot().setSeries(std::move(series), std::max(m_results.reached(), m_workspace.session.source().frameCount),
                             faults);
    showState();
}

void RunControls::showState()
{
    const SourceInfo& source = m_workspace.session.source();
    for (const Action::Id name :
         {Action::RunAll, Action::PlotMotion, Action::Rerun, Action::ExportAll, Action::ReportAll})
        action(name).setEnabled(hasManyFrames(source));
    action(Action::ExportVerdicts).setEnabled(hasManyFrames(source) && !m_workspace.document.edits().plan.isEmpty());
    action(Action::RunAll).setVisible(hasManyFrames(source));
    action(Action::CancelRun).setEnabled(m_running != nullptr);

    const QString things = QFileInfo(source.name).isDir() ? "files" : "frames";
    QString text = QString("%1 %2: %3").arg(m_results.frameCount()).arg(things, m_results.countsText());
    if (!m_verdicts.plan().isEmpty())
        text = m_verdicts.tally();
    if (!m_isComplete)
        text = QString(m_running ? "%1 of %2 %3" : "Stopped after %1 of %2 %3")
                   .arg(m_results.reached())
                   .arg(std::max(m_results.reached(), source.frameCount))
                   .arg(things);
    if (!m_results.faults().empty())
        text += QString("; %1 could not be read").arg(m_results.faults().size());
    const double share =
        static_cast<double>(m_results.reached()) / static_cast<double>(std::max<std::int64_t>(source.frameCount, 1));
    m_panel.showState(isOutdated() ? "Made with earlier parameters" : text,
                      m_running ? std::optional(share) : std::nullopt, isOutdated());
}

} // namespace houghscope
