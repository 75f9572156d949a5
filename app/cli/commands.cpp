#include "app/cli/commands.h"

#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/cli/detect_options.h"
#include "app/cli/help.h"
#include "app/cli/output_paths.h"
#include "app/io/address.h"
#include "app/window_options.h"
#include "core/stored_picture.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QLoggingCategory>

namespace houghscope {
namespace {

WindowOptions windowOptions(const Arguments& arguments)
{
    const QStringList& inputs = arguments.inputs();
    if (inputs.size() > 1 && !QFileInfo::exists(inputs.first()))
        throw ParamError("'" + withoutPassword(inputs.first()).toStdString() +
                         "' is neither a command nor a file; see --help");
    if (inputs.size() + arguments.has("camera") > 1)
        throw ParamError("the window opens one input or camera; give a folder, or use houghscope detect");
    if (isStandardInput(inputs.value(0)))
        throw ParamError("the window does not read standard input; use houghscope detect -");

    WindowOptions options;
    options.input = inputs.value(0).toStdString();
    options.camera = cameraOptions(arguments);
    if (arguments.has("view"))
        options.view = static_cast<Stage>(arguments.choice("view"));
    options.screenshot = arguments.value("screenshot").toStdString();
    options.present = static_cast<PresentMode>(arguments.choice("present"));
    options.device = arguments.deviceOptions();
    if (arguments.has("plan")) {
        options.plan = arguments.plan();
        options.params = options.plan.params;
    } else if (arguments.hasParams()) {
        options.params = arguments.params();
    }
    if (arguments.has("screenshot"))
        OutputPaths(inputs, arguments.has("overwrite")).require(arguments.value("screenshot"), OutputKind::Picture);
    return options;
}

/// Only drawing needs fonts, and so a platform; the offscreen one works whether or not there is a display.
std::unique_ptr<QCoreApplication> makeHeadlessApplication(bool draws, char** argv)
{
    static int argc = 1; // Hides our flags from Qt.
    if (!draws)
        return std::make_unique<QCoreApplication>(argc, argv);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QGuiApplication::setDesktopSettingsAware(false);
    // Qt looks for a Wayland socket all the same, and would warn of servers' missing XDG_RUNTIME_DIR.
    QLoggingCategory::defaultCategory()->setEnabled(QtWarningMsg, false);
    auto application = std::make_unique<QGuiApplication>(argc, argv);
    QLoggingCategory::defaultCategory()->setEnabled(QtWarningMsg, true);
    return application;
}

int dispatch(int& argc, char** argv, WindowRunner runWindow)
{
    setPictureReader([](const std::filesystem::path& path) {
        return openFile(QString::fromStdString(path.string()))->next().value_or(Frame());
    });
    const Arguments arguments(QStringList(argv + std::min(argc, 1), argv + argc));
    const CommandSpec& command = arguments.command();
    if (arguments.has("help") || arguments.has("version")) {
        print(arguments.has("help") ? helpText(command) : versionText() + "\n");
        return exitDone;
    }
    // The decoders' remarks name no file, and are mostly about colour profiles. What cannot be read gets our own error,
    // for which the reader of JPEG catches that decoder's.
    QLoggingCategory::setFilterRules("qt.gui.icc=false\nqt.gui.imageio*=false\nqt.gui.imageio.jpeg.warning=true");
    if (command.name.empty())
        return runWindow(argc, argv, windowOptions(arguments));

    using Runner = int (*)(const Arguments&);
    const std::map<std::string_view, Runner> runners{
        {"detect", runDetect}, {"inspect", runInspect}, {"tune", runTune},      {"explain", runExplain},
        {"code", runCode},     {"frames", runFrames},   {"devices", runDevices}};
    const auto application = makeHeadlessApplication(arguments.has("overlay") || arguments.has("report"), argv);
    return runners.at(command.name)(arguments);
}

} // namespace

int runProgram(int& argc, char** argv, WindowRunner runWindow)
{
    try {
        return dispatch(argc, argv, runWindow);
    } catch (const ParamError& error) {
        complain(error.what());
        return exitWrongFlag;
    } catch (const DeviceError& error) {
        complain(error.what());
        return exitNoDevice;
    } catch (const std::exception& error) {
        complain(error.what());
        return exitFailedFile;
    }
}

} // namespace houghscope
