#include "app/window/launch.h"

#include "app/io/files.h"
#include "app/io/own_outputs.h"
#include "app/io/picture.h"
#include "app/io/stop_signals.h"
#include "app/window/main_window.h"
#include "app/window/session/session.h"
#include "ui/present/display.h"
#include "ui/theme.h"

#include <QApplication>
#include <QFileInfo>
#include <QImageWriter>
#include <QSettings>
#include <QTimer>

namespace houghscope {
namespace {

using namespace std::chrono_literals;

/// Ctrl-C closes the window in good order, so that a recording is finished. A second one kills it.
void closeOnInterrupt(QWidget& window)
{
    deferStopSignals();
    auto* watch = new QTimer(&window);
    watch->callOnTimeout(&window, [&window] {
        if (stopRequested()) {
            window.close();
            QCoreApplication::exit();
        }
    });
    watch->start(200ms);
}

/// Qt would abort.
void requireDisplay()
{
#ifdef Q_OS_LINUX
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty))
        throw Error("there is no display for the window; without one, use houghscope detect");
#endif
}

/// Ends the event loop early, and keeps the reason for runWindow() to throw.
class Ending {
public:
    void fail(const std::exception_ptr& cause)
    {
        if (!m_cause)
            m_cause = cause;
        QCoreApplication::exit();
    }

    void rethrow() const
    {
        if (m_cause)
            std::rethrow_exception(m_cause);
    }

private:
    std::exception_ptr m_cause;
};

void saveScreenshot(const QImage& shot, const QString& path)
{
    const QByteArray suffix = QFileInfo(path).suffix().toLower().toUtf8();
    const QByteArray format = QImageWriter::supportedImageFormats().contains(suffix) ? suffix : "png";
    saveFile(path, encodeImage(shot, format.constData(), path));
    rememberOutput(path, OutputKind::Picture);
}

void takeScreenshot(MainWindow& window, const QString& path, Ending& ending)
{
    Session& session = window.workspace().session;
    const auto save = [&window, &ending, path](const QString& /*error*/) {
        try {
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
            saveScreenshot(window.grab().toImage(), path);
            QCoreApplication::exit();
        } catch (const Error&) {
            ending.fail(std::current_exception());
        }
    };
    // Behind an empty job, so that the picture has its final size and the histograms have come.
    const auto saveWhenSettled = [&session, save] {
        QTimer::singleShot(0, &session,
                           [&session, save] { session.post({[](Pipeline&, const LiveAnalysis&) {}, save}); });
    };
    const auto fail = [&ending](const Failure& failure) { ending.fail(failure.cause); };
    QObject::connect(&session, &Session::drawn, &window, saveWhenSettled, Qt::SingleShotConnection);
    QObject::connect(&session, &Session::sourceFailed, &window, fail);
    QObject::connect(&session, &Session::detectorFailed, &window, fail);
}

/// A device or a path that was asked for by flag and cannot be had is no reason to stay open.
void endIfFlagsFail(MainWindow& window, const WindowOptions& options, Ending& ending)
{
    const Session& session = window.workspace().session;
    const bool forced = options.present == PresentMode::Shared || !options.device.selector.empty();
    QObject::connect(&session, &Session::detectorFailed, &window, [&session, &ending, forced](const Failure& failure) {
        if (forced && !session.device())
            ending.fail(failure.cause);
    });
}

} // namespace

int runWindow(int& argc, char** argv, const WindowOptions& options)
{
    requireDisplay();
    Display::prepare();
    argc = 1; // Hides our flags from Qt.
    const QApplication application(argc, argv);
    QApplication::setApplicationName("houghscope");
    QApplication::setApplicationDisplayName("Houghscope");
    QApplication::setDesktopFileName("houghscope");
    applyTheme();

    // A screenshot depends on its flags alone.
    const bool isScreenshot = !options.screenshot.empty();
    QSettings settings(QSettings::IniFormat, QSettings::UserScope, "houghscope", "window");
    Ending ending;
    MainWindow window(options, isScreenshot ? nullptr : &settings);
    endIfFlagsFail(window, options, ending);
    if (isScreenshot)
        takeScreenshot(window, toQt(options.screenshot), ending);
    closeOnInterrupt(window);
    window.show();

    const int status = QApplication::exec();
    ending.rethrow();
    return status;
}

} // namespace houghscope
