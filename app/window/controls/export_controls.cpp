#include "app/window/controls/export_controls.h"

#include "app/io/address.h"
#include "app/io/annotated.h"
#include "app/io/command_text.h"
#include "app/io/extension.h"
#include "app/io/files.h"
#include "app/io/opencv_code.h"
#include "app/io/picture.h"
#include "app/io/report/report.h"
#include "app/window/controls/camera_controls.h"
#include "app/window/controls/file_dialogs.h"
#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/session/recording.h"
#include "app/window/session/session.h"
#include "core/calibration.h"
#include "core/export.h"
#include "core/measuring.h"
#include "core/pipeline.h"
#include "ui/panels/notice.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>

namespace houghscope {

namespace {

/// Without a scale that is for another picture, which a command would apply to this one.
Params paramsInUse(const Workspace& workspace)
{
    Params params = workspace.document.params();
    if (isMarkedElsewhere(params.scale, workspace.session.analysis()->result.frame))
        params.scale = {};
    // Given without `find`, they would be all that is looked for.
    if (!params.find[kindIndex<Match>])
        params.of<Match>().templates.clear();
    return params;
}

} // namespace

ExportControls::ExportControls(const Workspace& workspace, const CameraControls& camera)
    : m_workspace(workspace)
    , m_camera(camera)
{
    auto* menu = new QMenu("E&xport", &workspace.window);
    menu->setObjectName(Action(Action::Export).name());
    menu->setIcon(icon("export"));
    const auto add = [&](const Action& name, const QString& text, const QKeySequence& keys, auto act) {
        QAction* action = makeAction(&workspace.window, name, text, keys);
        action->setEnabled(false);
        menu->addAction(action);
        connect(action, &QAction::triggered, this, act);
        connect(
            &workspace.session, &Session::analysed, action, [action] { action->setEnabled(true); },
            Qt::SingleShotConnection);
        return action;
    };
    add(Action::ExportPicture, "Annotated &picture…", Qt::CTRL | Qt::Key_E, &ExportControls::exportPicture);
    add(Action::ExportRectified, "Recti&fied picture…", {}, &ExportControls::exportRectified);
    add(Action::ExportDetections, "&Detections…", Qt::CTRL | Qt::SHIFT | Qt::Key_E, &ExportControls::exportDetections);
    add(Action::ExportReport, "Repor&t…", Qt::CTRL | Qt::Key_P, &ExportControls::exportReport);
    m_record = add(Action::Record, "&Record video…", Qt::CTRL | Qt::Key_R, &ExportControls::toggleRecording);
    menu->addSeparator();
    add(Action::CopyPythonProgram, "Copy as P&ython program", {}, [this] { copyProgram(Language::Python); });
    add(Action::CopyCppProgram, "Copy as C&++ program", {}, [this] { copyProgram(Language::Cpp); });
    add(Action::CopyCommand, "Copy as &command line", Qt::CTRL | Qt::SHIFT | Qt::Key_C, &ExportControls::copyCommand);
    add(Action::CopyPython, "Copy the nearest &OpenCV code: Python", {},
        [this] { copyOpenCvProgram(Language::Python); });
    add(Action::CopyCpp, "Copy the nearest OpenC&V code: C++", {}, [this] { copyOpenCvProgram(Language::Cpp); });

    m_record->setCheckable(true);
    showRecording(false);
    connect(&workspace.session, &Session::analysed, this, [this] {
        const auto& analysis = m_workspace.session.analysis();
        if (m_recording && analysis->extras.sourcePixels)
            m_recording->add(analysis, m_workspace.findings.exportOverlay());
    });
}

ExportControls::~ExportControls() = default;

void ExportControls::exportPicture()
{
    // What was on the screen when the user asked, though a video may have played on.
    const Result result = m_workspace.session.analysis()->result;
    const Overlay overlay = m_workspace.findings.exportOverlay();
    askToSave(m_workspace, "Export annotated picture", {"PNG picture (*.png)", "SVG drawing (*.svg)"}, "-annotated.png",
              [this, result, overlay](const QString& path) {
                  if (!checkExtension(m_workspace, path, {"png", "svg"}))
                      return;
                  const auto save = [=](Pipeline& pipeline, const LiveAnalysis& /*last*/) {
                      pipeline.run(result.frame, result.params);
                      saveAnnotated(path, imageFromPlane(pipeline.render({}, result.frame.size)), overlay,
                                    toQt(result.frame.source));
                  };
                  m_workspace.session.post(
                      {save, [this, path](const QString& error) { reportSaved(m_workspace, path, error); }, true});
              });
}

void ExportControls::exportRectified()
{
    const Result result = m_workspace.session.analysis()->result;
    if (result.resolved.scale.plane.empty() && !result.resolved.lens.model) {
        m_workspace.notice.offer("There is no plane to rectify yet.", "Mark four corners",
                                 [this] { findAction(m_workspace.window, Action::PlaneCorners)->trigger(); });
        return;
    }
    askToSave(m_workspace, "Export rectified picture", {"PNG picture (*.png)"}, "-rectified.png",
              [this, result](const QString& path) {
                  if (!checkExtension(m_workspace, path, {"png"}))
                      return;
                  const auto save = [=](Pipeline& pipeline, const LiveAnalysis& /*last*/) {
                      pipeline.run(result.frame, result.params);
                      saveFile(path, encodeImage(rectifiedPicture(pipeline), "png", path));
                  };
                  m_workspace.session.post(
                      {save, [this, path](const QString& error) { reportSaved(m_workspace, path, error); }, true});
              });
}

void ExportControls::exportDetections()
{
    askToSave(m_workspace, "Export detections", {"CSV table (*.csv)", "JSON Lines (*.jsonl)", "ImageJ ROIs (*.zip)"},
              "-detections.csv", [this, shown = m_workspace.session.analysis()](const QString& path) {
                  if (!checkExtension(m_workspace, path, {"csv", "jsonl", "json", "zip"}))
                      return;
                  const auto save = [=](Pipeline& /*pipeline*/, const LiveAnalysis& /*last*/) {
                      if (RoiSet rois; hasExtension(path, {"zip"})) {
                          rois.add(*shown, 0);
                          saveFile(path, rois.zip());
                          return;
                      }
                      const auto format = hasExtension(path, {"csv"}) ? ExportFormat::Csv : ExportFormat::JsonLines;
                      saveFile(path, exportHeader(format, shown->result.params) + exportFrame(format, *shown));
                  };
                  m_workspace.session.post(
                      {save, [this, path](const QString& error) { reportSaved(m_workspace, path, error); }});
              });
}

void ExportControls::exportReport()
{
    Analysis shown = *m_workspace.session.analysis();
    Plan plan = m_workspace.document.edits().plan;
    plan.params = shown.result.params;
    if (!plan.isEmpty() && !plan.reference)
        shown.inspection = inspect(shown, plan);
    askToSave(m_workspace, "Save a report", {reportFilter}, "-report.html",
              [this, shown, plan, dimensions = m_workspace.findings.exportOverlay().dimensions](const QString& path) {
                  if (!checkExtension(m_workspace, path, {"html", "htm"}))
                      return;
                  const auto save = [=](Pipeline& pipeline, const LiveAnalysis& /*last*/) {
                      pipeline.run(shown.result.frame, shown.result.params);
                      Report report;
                      if (shown.inspection)
                          report.setPlan(plan);
                      report.fetch(pipeline, shown);
                      report.add(shown, dimensions);
                      saveFile(path, report.page());
                  };
                  m_workspace.session.post(
                      {save, [this, path](const QString& error) { reportSaved(m_workspace, path, error); }, true});
              });
}

QStringList ExportControls::input() const
{
    const SourceInfo& source = m_workspace.session.source();
    if (source.kind == SourceKind::Camera)
        return inputWords(m_camera.options());
    const QFileInfo file(source.name);
    return inputWords(file.exists() ? file.absoluteFilePath() : "INPUT");
}

void ExportControls::copy(const QString& text, const QString& what)
{
    QGuiApplication::clipboard()->setText(text);
    QString message = "The " + what + " is on the clipboard.";
    if (input() == QStringList{"INPUT"})
        message += " This picture is in no file, so put a file's name in place of INPUT.";
    else if (isAddress(input().value(1)) && isMasked(input().value(1)))
        message +=
            " *** hides what may be secret. Fill it in; the password may instead go in HOUGHSCOPE_CAMERA_PASSWORD.";
    m_workspace.notice.tell(message);
}

void ExportControls::copyCommand()
{
    copy(detectCommand(input(), paramsInUse(m_workspace)), "command line");
}

void ExportControls::copyProgram(Language language)
{
    copy(libraryCode(language, input(), paramsInUse(m_workspace)), "program");
}

void ExportControls::copyOpenCvProgram(Language language)
{
    try {
        QGuiApplication::clipboard()->setText(openCvCode(language, m_workspace.session.analysis()->result));
        m_workspace.notice.tell(
            "The OpenCV program is on the clipboard. Only its edges and raw lines are those shown here.");
    } catch (const Error& error) {
        m_workspace.notice.warn(error.what(), Notice::Topic::Output);
    }
}

void ExportControls::toggleRecording()
{
    showRecording(false);
    if (m_recording)
        m_recording->stop();
    else
        askToSave(m_workspace, "Record video", {"Video (*.mp4 *.mov *.mkv)"}, "-annotated.mp4",
                  [this](const QString& path) { startRecording(path); });
}

void ExportControls::startRecording(const QString& path)
{
    m_recording = std::make_unique<Recording>(path, [this, path](const QString& error) {
        m_workspace.session.onGuiThread([this, path, error] {
            m_recording.reset();
            showRecording(false);
            reportSaved(m_workspace, path, error);
        });
    });
    showRecording(true);
}

void ExportControls::showRecording(bool on)
{
    m_record->setChecked(on);
    m_record->setText(on ? "Stop &recording" : "&Record video…");
    m_record->setIconText(on ? "Stop" : "Record");
    m_workspace.session.setExtra(&Extras::sourcePixels, on);
}

} // namespace houghscope
