// Runs the real window under each present path that works here. HOUGHSCOPE_PICTURE names a picture to use instead of
// the drawn one. It needs no FFmpeg and no window manager.
#include "app/window/session/player.h"
#include "core/views.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/canvas/canvas.h"
#include "ui/present/display.h"
#include "ui/theme.h"

#include <QScreen>
#include <QTest>

#include <set>

namespace houghscope::test {
namespace {

using Shots = QList<std::pair<QString, QImage>>;

/// The largest difference in any channel; 255 if the sizes differ.
int difference(const QImage& a, const QImage& b)
{
    if (a.size() != b.size())
        return 255;
    if (a == b)
        return 0;
    int maximum = 0;
    for (int y = 0; y < a.height(); ++y) {
        const uchar* first = a.constScanLine(y);
        const uchar* second = b.constScanLine(y);
        for (int i = 0; i < 4 * a.width(); ++i)
            maximum = std::max(maximum, std::abs(first[i] - second[i]));
    }
    return maximum;
}

/// Null, with the reason, if the path does not work here.
std::unique_ptr<Driver> start(PresentMode mode, const QImage& picture, QString& reason)
{
    WindowOptions options =
        windowOptions("--find lines --line-refine off --norm l1 --canny-low 50 --canny-high 150 --line-votes 300");
    options.present = mode;
    try {
        auto driver = std::make_unique<Driver>(options, picture);
        const Session& session = driver->workspace().session;
        waitUntil([&] { return session.analysis() || (session.isIdle() && !session.device()); }, "the device");
        QCoreApplication::processEvents();
        if (!session.device()) {
            reason = driver->notice();
            return nullptr;
        }
        driver->settle();
        return driver;
    } catch (const PresentError& error) {
        reason = error.what();
        return nullptr;
    }
}

Shots tour(Driver& driver, const QImage& picture)
{
    Shots shots;
    Canvas& canvas = driver.workspace().canvas;
    const auto shoot = [&](const QString& name) {
        driver.settle();
        shots.append({name, driver.canvas()});
    };
    for (const std::string_view stage : stageNames()) {
        driver.trigger("stage-" + toQt(stage));
        shoot(toQt(stage));
    }
    for (const char* action : {"all-stages", "stage-line-votes", "side-by-side", "actual-size", "zoom-in", "one-view",
                               "stage-source", "zoom-in"}) {
        driver.trigger(action);
        shoot(QString::number(shots.size()) + " " + action);
    }
    canvas.zoomAt(7.3, {100, 90});
    canvas.pan({-33, 21}, {100, 90});
    shoot("zoomed far in");
    canvas.fit();
    for (const QSize size : {QSize(1101, 613), QSize(1700, 1000), QSize(1366, 768)}) {
        driver.window().resize(size);
        waitUntil([&] { return driver.window().size() == size; }, "the new size");
        shoot(QString("window %1 wide").arg(size.width()));
    }

    for (const QImage& other : {picture.copy(0, 0, 93, 37), picture.transformed(QTransform::fromScale(-1, 1))}) {
        driver.workspace().session.open(stampedVideo(other, 6, 0.001));
        waitUntil([&] { return driver.result().frame.size.width == other.width(); }, "the other size");
        for (const int frame : {4, 2, 5, 1}) {
            driver.workspace().session.player().setPlaying(false);
            driver.workspace().session.player().seek(frame);
            waitUntil([&] { return !driver.workspace().session.isPlaying(); }, "the pause");
            driver.waitForFrame(frame);
            shoot(QString("frame %1, %2 wide").arg(frame).arg(other.width()));
        }
    }
    return shots;
}

} // namespace

class PresentTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    void initTestCase()
    {
        const QString file = qEnvironmentVariable("HOUGHSCOPE_PICTURE");
        m_picture = (file.isEmpty() ? board() : QImage(file)).convertToFormat(QImage::Format_RGB32);
        QVERIFY2(!m_picture.isNull(), qPrintable(file));
    }

    static void showsTheFilesOwnPixels_data() { addModes(); }
    void showsTheFilesOwnPixels()
    {
        const auto driver = startOrSkip();
        if (!driver)
            return;
        driver->trigger("overlays");
        driver->trigger("actual-size");
        const Pane& pane = driver->workspace().canvas.panes().front();
        const QRect shown = (pane.box & pane.target).toRect();
        QCOMPARE(difference(driver->canvas().copy(shown),
                            m_picture.copy(shown.translated(-pane.target.topLeft().toPoint()))),
                 0);
    }

    static void showsWhatThePlainViewShows_data() { addModes(); }
    void showsWhatThePlainViewShows()
    {
        QFETCH(PresentMode, mode);
        const auto driver = startOrSkip();
        if (!driver)
            return;
        const Shots shots = tour(*driver, m_picture);
        if (mode == PresentMode::Raster) {
            m_plain = shots;
            QVERIFY(shots[0].second != shots[1].second);
        }
        QVERIFY2(shots.size() == m_plain.size(), "run the raster row first");
        for (qsizetype i = 0; i < shots.size(); ++i) {
            const int maximum = difference(shots[i].second, m_plain[i].second);
            QVERIFY2(maximum == 0, qPrintable(shots[i].first + " differs by " + QString::number(maximum)));
        }
    }

    /// A grab draws the widgets afresh; this looks at what the X server really has.
    static void reachesTheScreen_data() { addModes(); }
    void reachesTheScreen()
    {
        const auto driver = startOrSkip();
        if (!driver)
            return;
        const QWidget& canvas = driver->workspace().canvas;
        const QRect area(canvas.mapTo(&driver->window(), QPoint()), canvas.size());
        const auto screen = [&] {
            const QImage whole = canvas.screen()->grabWindow(driver->window().winId()).toImage();
            return whole.copy(area).convertToFormat(QImage::Format_RGB32);
        };
        for (const char* stage : {"stage-edges", "stage-source"}) {
            driver->trigger(stage);
            const QImage expected = driver->canvas();
            // OpenGL blends the overlay in one step where the plain view takes several, each rounded.
            QTRY_VERIFY_WITH_TIMEOUT(difference(screen(), expected) <= 3, 30'000);
        }
    }

    static void keepsEachPictureWithItsResult_data() { addModes(); }
    void keepsEachPictureWithItsResult()
    {
        QFETCH(PresentMode, mode);
        const auto driver = startOrSkip();
        if (!driver)
            return;
        Session& session = driver->workspace().session;
        // Otherwise a later frame may be shown, with the overlay carried on to it.
        driver->trigger("steady");
        driver->trigger("overlays");
        session.open(stampedVideo(m_picture, 60'000, 200));
        waitUntil([&] { return driver->result().frame.index > 0; }, "the video");

        std::set<unsigned int> textures;
        int inHostMemory = 0;
        std::vector<double> milliseconds;
        int wrong = 0;
        const QObject scope;
        connect(&session, &Session::drawn, &scope, [&](const std::vector<PanePicture>& pictures) {
            textures.insert(pictures.front().picture->texture);
            inHostMemory += pictures.front().picture->pixels.empty() ? 0 : 1;
            milliseconds.push_back(driver->result().milliseconds);
            wrong += driver->canvas().pixel(driver->at({8, 8})) == stamp(driver->result().frame.index) ? 0 : 1;
        });
        waitUntil([&] { return milliseconds.size() >= 60; }, "sixty frames");

        QCOMPARE(wrong, 0);
        QCOMPARE(session.device().value_or(DeviceStatus()).present, mode);
        if (mode != PresentMode::Raster) {
            QCOMPARE(inHostMemory, 0);
            QVERIFY(!textures.contains(0));
            QVERIFY(textures.size() >= 2 && textures.size() <= 3);
        }
        std::ranges::sort(milliseconds);
        qInfo("%s, %s: raw lines on %d x %d took %.3f ms a frame (median)", qPrintable(driver->text("present")),
              session.device().value_or(DeviceStatus()).current.name.c_str(), m_picture.width(), m_picture.height(),
              milliseconds[milliseconds.size() / 2]);
    }

    void choosesSharingExactlyWhereItWorks()
    {
        QString reason;
        const bool shares = start(PresentMode::Shared, m_picture, reason) != nullptr;
        QVERIFY2(shares || (reason.contains("--present shared") && reason.contains("use --present")),
                 qPrintable(reason));
        const auto driver = start(PresentMode::Auto, m_picture, reason);
        QVERIFY2(driver, qPrintable(reason));
        if (Display(PresentMode::Auto).usesOpenGl())
            QCOMPARE(driver->text("present"), shares ? "Shared textures" : "Copied textures");
        else
            QCOMPARE(driver->text("present"), "Copied, no OpenGL");
    }

private:
    static void addModes()
    {
        QTest::addColumn<PresentMode>("mode");
        QTest::newRow("raster") << PresentMode::Raster;
        QTest::newRow("copy") << PresentMode::Copy;
        QTest::newRow("shared") << PresentMode::Shared;
    }

    /// Only sharing may be missing.
    std::unique_ptr<Driver> startOrSkip()
    {
        QFETCH(PresentMode, mode);
        QString reason;
        auto driver = start(mode, m_picture, reason);
        if (!driver && mode == PresentMode::Shared)
            QTest::qSkip(qPrintable(reason), __FILE__, __LINE__);
        else if (!driver)
            QTest::qFail(qPrintable(reason), __FILE__, __LINE__);
        return driver;
    }

    QImage m_picture;
    Shots m_plain;
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::PresentTest)
#include "present_test.moc"
