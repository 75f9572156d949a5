#include "app/io/files.h"
#include "app/io/picture.h"
#include "app/window/findings.h"
#include "app/window/session/engine.h"
#include "app/window/session/player.h"
#include "core/pipeline.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/canvas/canvas.h"
#include "ui/overlay/overlay_painter.h"

#include <QClipboard>
#include <QDir>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QSlider>
#include <QTest>

#include <future>
#include <thread>

namespace houghscope::test {
namespace {

void waitForPause(const Driver& driver)
{
    waitUntil([&] { return !driver.workspace().session.isPlaying(); }, "the pause");
    driver.settle();
}

void waitForNotice(const Driver& driver, const QString& part)
{
    waitUntil([&] { return driver.notice().contains(part); }, qPrintable(part));
}

/// Five pictures whose circles move, with a damaged file after the third.
QString makeFolder(const Driver& driver)
{
    QDir().mkpath(driver.path("folder"));
    for (const int i : {0, 1, 2, 4, 5})
        board(i).save(driver.path(QString("folder/%1.png").arg(i)));
    saveFile(driver.path("folder/3.png"), "not a picture");
    return driver.path("folder");
}

} // namespace

class PlayingTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void playsTheSceneWithoutAnInput()
    {
        const Driver driver(windowOptions());
        driver.settle();
        waitUntil([&] { return driver.text("speed-figures").contains("fps"); }, "the frame rate");
        QVERIFY(!driver.result().shapes<Circle>().empty() && !driver.result().shapes<Line>().empty());
        driver.drag(driver.editor<QSlider>("line-votes"), 1);
        QVERIFY(driver.workspace().session.isPlaying());
        QCOMPARE(driver.result().params.of<Line>().votes, 1000);
        driver.workspace().canvas.setFocus();
        driver.press(Qt::Key_Space);
        waitForPause(driver);
        QVERIFY(!driver.text("speed-figures").contains("fps"));
    }

    static void standsTheSceneInForAMissingInput()
    {
        WindowOptions options = windowOptions();
        options.input = "/no/such/picture.png";
        const Driver driver(options);
        driver.settle();
        QCOMPARE(driver.workspace().session.source().kind, SourceKind::Scene);
        QVERIFY(driver.notice().contains("/no/such/picture.png"));
    }

    static void opensByDialogDropAndPasteAndSurvivesBadFiles()
    {
        Driver driver(windowOptions(), board());
        driver.settle();
        const QImage shown = driver.canvas();
        saveFile(driver.path("<b>bad.png"), "not a picture");
        driver.drop(driver.path("<b>bad.png"));
        waitForNotice(driver, "<b>bad.png");
        QCOMPARE(driver.canvas(), shown);

        const auto waitForWidth = [&](int width) {
            waitUntil([&] { return driver.result().frame.size.width == width; }, "the picture");
        };
        QVERIFY(board().copy(0, 0, 300, 200).save(driver.path("chosen.png")));
        driver.choose("open", driver.path("chosen.png"));
        waitForWidth(300);
        QCOMPARE(driver.window().windowTitle(), "chosen.png");
        driver.drop(driver.path("picture.png"));
        waitForWidth(480);
        QGuiApplication::clipboard()->setImage(board().copy(0, 0, 123, 45));
        driver.press(Qt::Key_V, Qt::ControlModifier);
        waitForWidth(123);
    }

    static void seeksStepsAndLoops()
    {
        const Driver driver(windowOptions("--find lines"), board());
        driver.settle();
        Session& session = driver.workspace().session;
        session.open(stampedVideo(board(), 20, 100));
        const int take = session.analysis()->take;
        waitUntil([&] { return session.analysis()->take > take + 2; }, "two loops");
        driver.trigger("loop");
        waitForPause(driver);
        driver.waitForFrame(19);

        driver.drag(driver.find<QSlider>("timeline"), 0);
        driver.waitForFrame(0);
        for (const auto& [key, index] : {std::pair{Qt::Key_Period, 1}, {Qt::Key_Period, 2}, {Qt::Key_Comma, 1}}) {
            driver.press(key);
            driver.waitForFrame(index);
            QCOMPARE(driver.canvas().pixel(driver.at({8, 8})), stamp(index));
        }
        QCOMPARE(driver.text("position"), "0:00.01   2 / 20");
    }

    static void dropsAndCountsFramesWhileTheWorkerIsBusy()
    {
        const Driver driver(windowOptions("--find lines"), board());
        driver.settle();
        Session& session = driver.workspace().session;
        session.open(stampedVideo(board(), 1'000'000, 200));
        waitUntil([&] { return driver.result().frame.index > 0; }, "the video");

        // The window must go on answering while the worker is held.
        std::promise<void> release;
        session.post({[held = release.get_future().share()](Pipeline&, const LiveAnalysis&) { held.wait(); },
                      [](const QString&) {}});
        QTest::keyClick(&driver.editor<QSlider>("blur"), Qt::Key_Right);
        const int blur = driver.params().gradient.blur;
        QTest::qWait(300);
        release.set_value();
        QCOMPARE(blur, 7);
        waitUntil([&] { return driver.text("speed-figures").contains("dropped"); }, "the count");
        QVERIFY(session.droppedFrames() > 0);
    }

    static void showsTheFramesThatDetectionSkips()
    {
        const Driver driver(windowOptions("--find circles"), board());
        driver.settle();
        Session& session = driver.workspace().session;

        session.open(movingBoard(20));
        const auto hold = [&](const std::function<void()>& wait) {
            session.post({[wait](Pipeline&, const LiveAnalysis&) { wait(); }, [](const QString&) {}});
        };
        QObject slowing;
        connect(&session, &Session::analysed, &slowing,
                [&] { hold([] { std::this_thread::sleep_for(std::chrono::milliseconds(250)); }); });
        waitUntil(
            [&] {
                const QImage shown = driver.canvas();
                const QRgb corner = shown.pixel(driver.at({8, 8}));
                const int index = qRed(corner) + 256 * qGreen(corner);
                const Circle moved{boardCircles[0].centre + Point{2.0 * (index % movingFrames), 0},
                                   boardCircles[0].radius};
                return qBlue(corner) == qBlue(stamp(0)) && index >= driver.result().frame.index + 4 &&
                       driver.shows(shapeColor(moved), onRim(moved, 0));
            },
            "a later frame, with the circle moved on to it");

        session.disconnect(&slowing);
        session.player().setPlaying(false);
        waitUntil([&] { return !session.isPlaying(); }, "the pause");
        driver.settle();
        QCOMPARE(driver.canvas().pixel(driver.at({8, 8})), stamp(driver.result().frame.index));
    }

    static void stepsThroughAFolderAndTracks()
    {
        const Driver driver(windowOptions("--find circles --track on"), board());
        driver.settle();
        driver.drop(makeFolder(driver));
        waitUntil([&] { return driver.text("position").startsWith("0.png"); }, "the folder");
        driver.click(boardCircles[0].centre);
        const Findings& findings = driver.workspace().findings;
        const int identity = findings.selected().value_or(Detection()).number;
        for (const int index : {1, 2}) {
            driver.trigger("step-forward");
            driver.waitForFrame(index);
        }
        QVERIFY(identity > 0);
        QCOMPARE(findings.selected().value_or(Detection()).number, identity);
        QVERIFY(findings.overlay().items.front().trail.size() > 1);

        driver.trigger("step-forward");
        waitForNotice(driver, "3.png");
        QCOMPARE(driver.result().frame.index, 2);
        driver.trigger("step-forward");
        driver.waitForFrame(4);
        QCOMPARE(driver.notice(), "");
    }

    static void fillsTheScreenAndComesBack()
    {
        Driver driver(windowOptions(), board());
        driver.press(Qt::Key_F6);
        driver.press(Qt::Key_F11);
        QVERIFY(driver.window().isFullScreen());
        waitUntil([&] { return driver.workspace().canvas.size() == driver.window().size(); }, "the canvas to grow");
        driver.press(Qt::Key_L);
        QVERIFY(driver.find<QLabel>("readout").isVisible());
        QCOMPARE(driver.text("readout"), "3 circles");
        driver.press(Qt::Key_Escape);
        QVERIFY(!driver.window().isFullScreen());
        QVERIFY(driver.find<QWidget>("detections-panel").isVisible());
        QVERIFY(!driver.find<QWidget>("timing-panel").isVisible());
    }

    static void keepsTheRateFreshInFullScreen()
    {
        const Driver driver(windowOptions("--find circles"), board());
        driver.press(Qt::Key_F11);
        driver.workspace().session.open(stampedVideo(board(), 1'000'000, 20));
        waitUntil([&] { return driver.text("readout").endsWith("fps"); }, "the rate");
        driver.trigger("play");
        waitForPause(driver);
        QCOMPARE(driver.text("readout"), "3 circles");
    }

    static void showsThePictureUntilTheDetectorDraws()
    {
        // No frame gets through a detector that has no device, as none does while it compiles.
        WindowOptions options = windowOptions();
        options.device.selector = "99";
        const Driver driver(options, board());
        Canvas& canvas = driver.workspace().canvas;
        waitUntil([&] { return !canvas.placeholder().picture.isNull() && !driver.notice().isEmpty(); }, "the picture");
        QCOMPARE(driver.canvas().pixelColor(canvas.rect().center()), board().pixelColor(240, 180));
        for (const char* kernels : {"edges blur", "edges canny"})
            emit driver.workspace().session.compiling(kernels);
        QVERIFY(canvas.placeholder().text.endsWith("edges canny"));
        QVERIFY(canvas.placeholder().progress > 0 && canvas.placeholder().progress < 0.5);
        driver.workspace().session.switchDevice(0);
        driver.settle();
        QVERIFY(canvas.placeholder().picture.isNull());
    }

    static void asksForSteadinessOnlyWhilePlaying()
    {
        const Driver driver(windowOptions("--find circles"), board());
        driver.settle();
        const std::vector<Detection> exact = driver.workspace().findings.detections();
        Session& session = driver.workspace().session;
        session.open(stampedVideo(board(), 1'000'000, 20));
        waitUntil([&] { return session.analysis()->extras.steadiness; }, "steadiness");
        QVERIFY(!driver.params().track && driver.workspace().findings.overlay().items.at(0).label.isEmpty());
        driver.trigger("play");
        waitForPause(driver);
        QVERIFY(!session.analysis()->extras.steadiness);
        QCOMPARE(driver.workspace().findings.detections().size(), exact.size());
        QVERIFY(driver.workspace().findings.detections().front().shape ==
                Shape(driver.result().shapes<Circle>().front()));
    }

    static void steadinessBridgesAMissedShape()
    {
        const Display display(PresentMode::Raster);
        Engine engine(display);
        engine.open(windowOptions().device);
        Request request{windowOptions("--find circles").params.value_or(Params()), {}, {}, {}, {}};
        QImage hidden = board();
        QPainter(&hidden).fillRect(340, 70, 100, 100, hidden.pixelColor(0, 0));
        const auto shown = [&](const QImage& picture, int index) {
            Frame frame = frameFromImage(picture);
            frame.index = index;
            return engine.process({frame}, request).analysis;
        };
        request.extras.steadiness = true;
        for (const int index : {0, 1, 2})
            shown(board(), index);
        const auto steady = shown(hidden, 3);
        QCOMPARE(steady->detections.size(), 3);
        QCOMPARE(steady->detections.back().number, 3);
        QVERIFY(!steady->detections.back().track && steady->result.params == request.params);
        request.extras.steadiness = false;
        QCOMPARE(shown(hidden, 3)->detections.size(), 2);
    }

    static void keepsThePictureBeyondALimit()
    {
        const Driver driver(windowOptions("--find lines --theta-step 0.01"), board().copy(100, 0, 40, 30));
        driver.settle();

        QImage wide(32'000, 20, QImage::Format_RGB32);
        wide.fill(Qt::gray);
        driver.type("rho-step", "0.05");
        driver.workspace().session.open(stampedVideo(wide, 1, 0.001));
        waitForNotice(driver, "Rho resolution");
        QCOMPARE(driver.result().frame.size.width, 40);
        driver.trigger("defaults");
        waitUntil([&] { return driver.result().frame.size.width == 32'000; }, "the wide picture");
        QCOMPARE(driver.notice(), "");
    }

    static void recoversFromADeviceErrorAndSwitchesDevice()
    {
        const Driver driver(windowOptions(), board());
        driver.settle();
        Session& session = driver.workspace().session;
        const QImage shown = driver.canvas();
        int opened = 0;
        const QObject scope;
        connect(&session, &Session::deviceChanged, &scope, [&] { ++opened; });

        session.post(
            {[](Pipeline&, const LiveAnalysis&) { throw DeviceError("the device was lost"); }, [](const QString&) {}});
        waitForNotice(driver, "the device was lost. Detection has started again");
        driver.settle();
        QCOMPARE(opened, 1);
        QCOMPARE(driver.canvas(), shown);

        session.switchDevice(99);
        waitForNotice(driver, "99");
        driver.find<QMenu>("devices").actions().last()->trigger();
        waitUntil([&] { return opened == 2; }, "the other device");
        driver.type("radius-min", "30");
        QCOMPARE(driver.result().shapes<Circle>().size(), 2);
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::PlayingTest)
#include "playing_test.moc"
