// Needs the test camera in LD_PRELOAD, and FFmpeg.
#include "app/io/files.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"

#include <QMenu>
#include <QSpinBox>
#include <QTest>

namespace houghscope::test {
namespace {

void waitForCamera(const Driver& driver, int width)
{
    const Session& session = driver.workspace().session;
    waitUntil([&] { return session.source().kind == SourceKind::Camera && driver.result().frame.size.width == width; },
              "the camera");
}

void waitForFrames(const Driver& driver, int count)
{
    int seen = 0;
    const QObject scope;
    QObject::connect(&driver.workspace().session, &Session::analysed, &scope, [&] { ++seen; });
    waitUntil([&] { return seen >= count; }, "more frames");
}

} // namespace

class LiveDemoTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    void initTestCase() { qputenv("TEST_CAMERA_STATE", m_folder.filePath("state").toLocal8Bit()); }
    void init() { setState(""); }

    static void choosesMirrorsAndFreezes()
    {
        const Driver driver(windowOptions("--find circles"), board());
        driver.trigger("use-camera");
        waitForCamera(driver, 640);
        QVERIFY(driver.result().shapes<Circle>().at(0).centre.x < 320);
        driver.press(Qt::Key_M);
        waitUntil([&] { return driver.result().shapes<Circle>().at(0).centre.x > 320; }, "the mirror");

        auto& cameras = driver.find<QMenu>("cameras");
        cameras.popup({});
        waitUntil([&] { return cameras.actions().front()->text() == "Test camera"; }, "the list");
        cameras.close();
        for (QAction* mode : cameras.findChild<QMenu*>()->actions()) {
            if (mode->text() == "320 × 240, 60 fps\tGRAY")
                mode->trigger();
        }
        waitForCamera(driver, 320);

        driver.trigger("play");
        waitUntil([&] { return !driver.workspace().session.isPlaying(); }, "the freeze");
        driver.settle();
        const std::int64_t frozen = driver.result().frame.index;
        QTest::qWait(200);
        driver.type("radius-min", "100");
        QVERIFY(driver.result().shapes<Circle>().empty());
        QCOMPARE(driver.result().frame.index, frozen);
        driver.trigger("play");
        waitUntil([&] { return driver.result().frame.index > frozen; }, "the thaw");
    }

    static void locksAndSetsTheCameraAndPutsItBack()
    {
        const Driver driver(windowOptions("--find circles"), board());
        driver.trigger("use-camera");
        waitForCamera(driver, 640);
        const auto valueOf = [](const QString& key) {
            const auto controls = listCameras().at(0).controls;
            return std::ranges::find(controls, key, &CameraControl::key)->value;
        };
        const auto& lock = driver.find<QAction>("camera-lock");
        waitUntil([&] { return lock.isEnabled(); }, "the controls");
        driver.trigger("camera-settings");
        auto& focus = driver.find<QSpinBox>({}, &driver.find<QWidget>("focus_absolute"));
        QVERIFY(!focus.isEnabled());
        driver.trigger("camera-lock");
        waitUntil([&] { return focus.isEnabled(); }, "the lock");
        QCOMPARE(focus.value(), 35);
        focus.setValue(120);
        waitUntil([&] { return valueOf("focus_absolute") == 120; }, "the focus");

        // The mirror opens the camera afresh.
        driver.trigger("mirror");
        waitUntil([&] { return driver.result().shapes<Circle>().at(0).centre.x > 320 && lock.isChecked(); },
                  "the mirror");
        QCOMPARE(valueOf("focus_absolute"), 120);
        driver.trigger("scene");
        waitUntil([&] { return !lock.isEnabled(); }, "the scene");
        QCOMPARE(valueOf("focus_automatic_continuous"), 1);
        QCOMPARE(valueOf("auto_exposure"), 3);
    }

    static void theLensAndThePlaneAreMirroredWithThePicture()
    {
        WindowOptions options = windowOptions("--find circles --lens 640x480:500,500,290,250:-0.2,0.05,0,0.01 "
                                              "--plane 50,40=0,0;600,90=100,0;560,400=100,70;30,450=0,70");
        options.camera = CameraOptions{"0", {}};
        const Driver driver(options);
        driver.settle();
        const auto inPlane = [&](bool isMirrored) {
            waitUntil(
                [&] {
                    return driver.result().frame.isMirrored == isMirrored && driver.result().params == driver.params();
                },
                "the mirror");
            return std::get<Circle>(driver.workspace().session.analysis()->detections.at(0).world.value_or(Shape()));
        };
        const Circle before = inPlane(false);
        for (const bool isMirrored : {true, false}) {
            driver.trigger(isMirrored ? "mirror" : "undo");
            const Circle after = inPlane(isMirrored);
            QVERIFY(std::abs(after.centre.y - before.centre.y) < 0.05 && std::abs(after.radius - before.radius) < 0.05);
            QVERIFY(std::abs(after.centre.x - before.centre.x) < 0.05);
        }
    }

    static void keepsThePictureWhenTheCameraCannotBeOpened_data()
    {
        QTest::addColumn<QString>("remedy");
        QTest::newRow("busy") << "close the other program";
        QTest::newRow("denied") << "no permission";
        QTest::newRow("unplugged") << "plug it in";
    }

    void keepsThePictureWhenTheCameraCannotBeOpened()
    {
        QFETCH(QString, remedy);
        setState(QTest::currentDataTag());
        const Driver driver(windowOptions("--find circles"), board());
        driver.trigger("use-camera");
        waitUntil([&] { return driver.notice().contains(remedy); }, "the remedy");
        QCOMPARE(driver.result().shapes<Circle>().size(), boardCircles.size());
    }

    static void resumesAfterAFault_data()
    {
        QTest::addColumn<QString>("fault");
        QTest::newRow("unplugged") << "unplugged";
        QTest::newRow("stalled") << "stalled";
    }

    void resumesAfterAFault()
    {
        QFETCH(QString, fault);
        WindowOptions options = windowOptions("--find circles --blur 7");
        options.camera = CameraOptions{"0", {}};
        const Driver driver(options);
        driver.settle();
        setState(fault.toUtf8());
        waitUntil([&] { return driver.notice().contains(fault); }, "the notice");
        QCOMPARE(driver.result().shapes<Circle>().size(), 1);
        setState("");
        waitUntil([&] { return driver.notice().isEmpty(); }, "the notice to go");
        waitForFrames(driver, 3);
        QCOMPARE(driver.result().params.gradient.blur, 7);
        // The window now closes on a camera that is at fault again.
        setState(fault.toUtf8());
    }

    static void recordsAPlayableVideo_data()
    {
        QTest::addColumn<bool>("stops");
        QTest::newRow("stopped") << true;
        QTest::newRow("window closed") << false;
    }

    void recordsAPlayableVideo()
    {
        QFETCH(bool, stops);
        const QString file = m_folder.filePath(QString("demo %1.mp4").arg(stops));
        {
            const Driver driver(windowOptions("--find circles"), board());
            driver.settle();
            driver.workspace().session.open(stampedVideo(board(), 1000, 30));
            driver.choose("record", file);
            waitForFrames(driver, 8);
            if (stops) {
                driver.trigger("record");
                waitUntil([&] { return driver.notice() == "Saved " + file; }, "the file");
            }
        }
        const auto video = openFile(file);
        QVERIFY(video->info().frameCount >= 4);
        const Frame frame = video->next().value_or(Frame());
        QCOMPARE(frame.size, (Size{480, 360}));
        // The overlay's cross marks the middle of an otherwise even disc.
        const std::uint8_t* row = frame.pixels.get() + std::ptrdiff_t{110} * 480;
        QVERIFY(row[240] < row[260] - 10);
    }

private:
    void setState(const QByteArray& word) { saveFile(m_folder.filePath("state"), word); }

    QTemporaryDir m_folder;
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::LiveDemoTest)
#include "live_demo_test.moc"
