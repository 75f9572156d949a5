#include "app/window/measuring/lens_controls.h"

#include "app/window/controls/file_dialogs.h"
#include "app/window/controls/question.h"
#include "app/window/document.h"
#include "app/window/session/session.h"
#include "core/calibration.h"
#include "core/error.h"
#include "core/lens.h"
#include "ui/panels/notice.h"
#include "ui/widgets.h"

#include <QAction>
#include <QFileInfo>

namespace houghscope {

LensControls::LensControls(const Workspace& workspace)
    : m_workspace(workspace)
{
    QWidget* window = &workspace.window;
    connect(makeAction(window, Action::EstimateLens, "Estimate the lens's dis&tortion", {},
                       "Correct the lens's distortion, going by this picture's straight edges"),
            &QAction::triggered, this, &LensControls::estimate);
    connect(makeAction(window, Action::LoadLens, "Load a lens &file…", {}, "Load an OpenCV or ROS calibration"),
            &QAction::triggered, this, [this] {
                askToOpen(m_workspace, "Load a lens file", "Camera calibrations (*.yml *.yaml *.json)",
                          [this](const QString& path) { load(path); });
            });
    connect(makeAction(window, Action::ClearLens, "Clear lens", {}, "Stop correcting the lens"), &QAction::triggered,
            this, [this] { setLens([] { return LensParams(); }); });
}

void LensControls::load(const QString& path)
{
    const auto loadAs = [this, path](const std::string& model) {
        return [this, text = model + path.toStdString()] { setLens([&] { return parseLens(text); }); };
    };
    try {
        const LensParams lens = parseLens(path.toStdString());
        setLens([&] { return lens; });
    } catch (const UnknownLensModel&) {
        ask(m_workspace, "Which lens model?",
            QFileInfo(path).fileName() + " has four coefficients, and does not say which model they are of. The wrong "
                                         "one gives wrong sizes.\n\nChoose Fisheye if OpenCV's fisheye module made it, "
                                         "and Pinhole if calibrateCamera did.",
            {{"&Fisheye", QMessageBox::AcceptRole, loadAs("fisheye:")},
             {"&Pinhole", QMessageBox::AcceptRole, loadAs("pinhole:")},
             cancelAnswer()});
    } catch (const ParamError& error) {
        m_workspace.notice.warn(error.what(), Notice::Topic::Edit);
    }
}

void LensControls::estimate()
{
    const auto found = std::make_shared<LensParams>();
    const auto work = [found](Pipeline& pipeline, const LiveAnalysis& last) {
        Params params;
        params.lens.isAuto = true;
        params.find[kindIndex<Circle>] = false;
        // A video would keep an earlier frame's estimate.
        Frame frame = last.result.frame;
        frame.index = 0;
        const Result result = pipeline.run(frame, params);
        if (!result.resolved.lens.model)
            throw Error(result.warnings.front());
        *found = parseLens(formatLens(result.resolved.lens)); // As it would be typed.
    };
    const auto done = [this, found](const QString& error) {
        if (!error.isEmpty()) {
            m_workspace.notice.warn(error, Notice::Topic::Edit);
            return;
        }
        setLens([&] { return *found; });
        m_workspace.notice.tell("The lens is corrected, in this picture and the next.");
    };
    m_workspace.session.post({work, done, true});
}

void LensControls::setLens(const std::function<LensParams()>& lens)
{
    const auto& analysis = m_workspace.session.analysis();
    m_workspace.document.apply("Lens", [&](Edits& edits) {
        Params& params = edits.params;
        params.lens = lens();
        if (!analysis)
            return;
        const Result& shown = analysis->result;
        Params alone;
        alone.lens = params.lens;
        if (const std::string mismatch = calibrationMismatch(alone, shown.frame.size); !mismatch.empty())
            throw ParamError(mismatch);
        if (!calibrationMismatch(shown.params, shown.frame.size).empty())
            return;
        std::vector<std::string> warnings;
        const Lens next = withFittingCalibration(alone, shown.frame, warnings).lens.model.value_or(Lens());
        for (PlaneMark& mark : params.scale.plane) {
            const Point seen = shown.resolved.lens.model.value_or(Lens()).distorted(mark.picture);
            const Point now = next.corrected(seen);
            mark.picture = {std::round(1000 * now.x) / 1000, std::round(1000 * now.y) / 1000};
        }
    });
}

} // namespace houghscope
