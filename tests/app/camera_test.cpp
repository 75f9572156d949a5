#include "app/io/command_text.h"
#include "app/io/files.h"
#include "tests/app/support.h"
#include "tests/camera/controls.h"
#include "tests/camera/picture.h"

#include <QPainter>
#include <QProcess>
#include <QScopeGuard>

#include <csignal>
#include <future>

using namespace houghscope;
using namespace houghscope::test;

namespace {

void setState(const QByteArray& word)
{
    saveFile("state", word);
}

std::optional<CameraFault> faultOf(const std::function<void()>& action)
{
    try {
        action();
        return {};
    } catch (const CameraError& error) {
        return error.fault();
    }
}

Point discIn(Size size)
{
    return {test_camera::discX * size.width, test_camera::discY * size.height};
}

std::unique_ptr<Source> openTestCamera(const QString& mode = {})
{
    return openCamera({"0", parseCameraMode(mode), false});
}

QString valuesOf(const std::vector<CameraControl>& controls)
{
    QStringList words;
    for (const CameraControl& control : controls)
        words << control.key + '=' + QString::number(control.value) + (control.isActive ? "" : "*");
    return words.join(' ');
}

constexpr const char* automatic = "auto_exposure=3 exposure_time_absolute=333* focus_automatic_continuous=1 "
                                  "focus_absolute=35* white_balance_automatic=1 white_balance_temperature=5200* "
                                  "brightness=0 power_line_frequency=1";
constexpr const char* locked = "auto_exposure=1 exposure_time_absolute=333 focus_automatic_continuous=0 "
                               "focus_absolute=35 white_balance_automatic=0 white_balance_temperature=5200 "
                               "brightness=0 power_line_frequency=1";

} // namespace

class CameraTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    static void initTestCase()
    {
        QImage picture(640, 480, QImage::Format_RGB32);
        picture.fill(Qt::black);
        const Point disc = discIn({640, 480});
        QPainter(&picture).drawImage(QPointF(disc.x - discCentre.x, disc.y - discCentre.y), discPicture());
        QVERIFY(picture.save("frame.jpg"));
        qputenv("TEST_CAMERA_JPEG", "frame.jpg");
        qputenv("TEST_CAMERA_CONTROLS", "controls");
        qputenv("TEST_CAMERA_STATE", "state");
    }

    static void init() { setState(""); }

    static void listsTheCameraAndItsModes()
    {
        const auto cameras = listCameras();
        QCOMPARE(cameras.size(), 1);
        QCOMPARE(cameras[0].name, "Test camera");
        QStringList modes;
        for (const CameraMode& mode : cameras[0].modes)
            modes << formatCameraMode(mode);
        QCOMPARE(modes.join(' '),
                 "1280x720@10:yuyv 640x480@30:yuyv 640x480@30:mjpeg 360x240@29.97:yuyv 320x240@60:gray "
                 "320x240@30:nv12 240x180@30:gray16 200x160@30:yuv420 160x120@1000:yuyv");
        VERIFY_CONTAINS(test::houghscope({"devices"}).out, "0  Test camera\n       1280x720@10:yuyv");
    }

    static void readsEachMode_data()
    {
        QTest::addColumn<int>("width");
        QTest::addColumn<PixelFormat>("format");
        QTest::newRow("") << 640 << PixelFormat::Yuv420;
        QTest::newRow("1280x720") << 1280 << PixelFormat::Yuv420;
        QTest::newRow("nv12") << 320 << PixelFormat::Yuv420;
        QTest::newRow("yuv420") << 200 << PixelFormat::Yuv420;
        QTest::newRow("gray16") << 240 << PixelFormat::Gray;
        QTest::newRow("@60") << 320 << PixelFormat::Gray;
        QTest::newRow("640x480@30:MJPEG") << 640 << PixelFormat::Yuv420;
    }

    static void readsEachMode()
    {
        QFETCH(int, width);
        QFETCH(PixelFormat, format);
        const Frame frame = openTestCamera(QTest::currentDataTag())->next().value_or(Frame{});
        QCOMPARE(frame.size.width, width);
        QCOMPARE(frame.format, format);
        QVERIFY(distance(brightCentre(frame), discIn(frame.size)) < 0.2);

        for (const char* layout : {"padded", "planes", "padded planes"}) {
            setState(layout);
            QVERIFY2(pixelsOf(openTestCamera(QTest::currentDataTag())->next().value_or(Frame{})) == pixelsOf(frame),
                     layout);
        }
    }

    static void opensAFractionalRateUnderADecimalComma()
    {
        QCOMPARE(run("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", "./de_DE"}).status, 0);
        const QStringList german{"LOCPATH=" + QDir::currentPath(), "LC_ALL=de_DE"};
        QCOMPARE(run("env", german + QStringList{"locale", "decimal_point"}).out, ",\n");
        const Outcome outcome = run("env", german + QStringList{HOUGHSCOPE_PROGRAM, "detect", "--camera", "0",
                                                                "--camera-mode", "360x240@29.97", "--frames", "1"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.frames().value(0)["width"].toInt(), 360);
    }

    static void takesTheColourEncodingFromTheDriver()
    {
        for (const QByteArray state : {"", "rec709", "full-range", "planes rec709 full-range"}) {
            setState(state);
            for (const char* mode : {"1280x720", "640x480:yuyv"}) {
                const YuvEncoding encoding = openTestCamera(mode)->next().value_or(Frame{}).yuv;
                QCOMPARE(encoding.bt709, state.contains("rec709"));
                QCOMPARE(encoding.fullRange, state.contains("full-range"));
            }
        }
    }

    static void keepsAnInterlacedCamerasStillPictureWhole()
    {
        const Frame progressive = openTestCamera("gray")->next().value_or(Frame{});
        setState("interlaced");
        QVERIFY(pixelsOf(openTestCamera("gray")->next().value_or(Frame{})) == pixelsOf(progressive));
    }

    static void dropsAShortJpeg()
    {
        const QByteArray whole = readAll("frame.jpg");
        const auto restore = qScopeGuard([&] { writeAll("frame.jpg", whole); });
        writeAll("frame.jpg", whole.left(whole.size() / 2) + "\xff\xd9");
        QCOMPARE(faultOf([] { openTestCamera("mjpeg")->next(); }), CameraFault::Stalled);
    }

    static void listsOnlyTheCameraAmongAProcessorsNodes()
    {
        setState("crowded");
        const auto cameras = listCameras();
        QCOMPARE(cameras.size(), 1);
        QCOMPARE(cameras[0].id, "70");
        QVERIFY(openCamera({"test", {}, false})->next());
        VERIFY_CONTAINS(errorOf([] { openTestCamera(); }), "needs libcamera");
    }

    static void listsItsControls()
    {
        QCOMPARE(valuesOf(listCameras().at(0).controls), automatic);
        VERIFY_CONTAINS(test::houghscope({"devices"}).out,
                        "auto_exposure=3  (1 Manual Mode, 3 Aperture Priority Mode)");
        setState("fixed");
        QVERIFY(!openTestCamera()->info().settings->state().isLocked.has_value());
        const Outcome outcome = test::houghscope({"detect", "--camera", "0", "--camera-lock", "--frames", "1"});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.err, "nothing to lock");
    }

    static void locksWhatTheAutomaticsFoundAndPutsAllBack()
    {
        auto camera = openTestCamera();
        const auto settings = camera->info().settings;
        QCOMPARE(settings->state().isLocked, false);
        VERIFY_CONTAINS(errorOf([&] { settings->set("focus_absolute", 5); }), "automatic is on");
        settings->setLocked(true);
        QCOMPARE(settings->state().isLocked, true);
        QCOMPARE(valuesOf(settings->state().controls), locked);
        settings->setLocked(false);
        QCOMPARE(valuesOf(settings->state().controls), automatic);

        settings->setLocked(true);
        settings->set("brightness", -7);
        setState("unplugged");
        QCOMPARE(faultOf([&] { camera->next(); }), CameraFault::Unplugged);
        setState("moved");
        QVERIFY(camera->next());
        QCOMPARE(valuesOf(settings->state().controls), QString(locked).replace("brightness=0", "brightness=-7"));

        settings->set("auto_exposure", 3);
        camera.reset();
        QCOMPARE(readAll("controls"), test_camera::untouchedControls);
        QVERIFY(settings->state().controls.empty());
    }

    static void detectLocksUntilCtrlC()
    {
        QProcess process;
        process.start(HOUGHSCOPE_PROGRAM,
                      {"detect", "--camera", "0", "--camera-lock", "--camera-control", "focus_absolute=90"});
        QVERIFY(process.waitForReadyRead(-1));
        QCOMPARE(readAll("controls"), "0 0 1 5200 1 333 90 0");
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished(-1));
        QCOMPARE(readAll("controls"), test_camera::untouchedControls);

        for (const char* wrong : {"zoom=1", "brightness=65", "auto_exposure=2", "brightness"})
            QCOMPARE(test::houghscope({"detect", "--camera", "0", "--camera-control", wrong}).status, 2);
    }

    static void opensByNameAndMirrors()
    {
        const Frame frame = openCamera({"test CAM", {}, true})->next().value_or(Frame{});
        const Point disc = discIn(frame.size);
        QVERIFY(distance(brightCentre(frame), {frame.size.width - 1 - disc.x, disc.y}) < 0.2);
    }

    static void dropsAndCountsWhatASlowReaderMisses()
    {
        const auto camera = openTestCamera("@1000");
        const std::int64_t first = camera->next().value_or(Frame{}).index;
        QTest::qSleep(50);
        QVERIFY(camera->next().value_or(Frame{}).index >= first + 5);
    }

    static void givesAFreshFrameAfterItsBuffersRanOut()
    {
        // 30 frames pass, of which the driver can keep the first 8.
        const auto camera = openTestCamera("@60");
        const std::int64_t first = camera->next().value_or(Frame{}).index;
        QTest::qSleep(500);
        QVERIFY(camera->next().value_or(Frame{}).index >= first + 29);
    }

    static void neverTakesATwinForTheCameraThatWasUnplugged()
    {
        for (const char* atOpening : {"twin", ""}) {
            setState(atOpening);
            const auto camera = openTestCamera("nv12");
            setState("twin unplugged");
            QCOMPARE(faultOf([&] { camera->next(); }), CameraFault::Unplugged);
            QCOMPARE(faultOf([&] { camera->next(); }), CameraFault::Unplugged);
            setState("twin moved");
            QCOMPARE(camera->next().value_or(Frame{}).source, "/dev/video2");
        }
    }

    static void tellsFaultsApart()
    {
        QCOMPARE(faultOf([] { openCamera({"7", {}, false}); }), CameraFault::Missing);
        QCOMPARE(faultOf([] { openCamera({"another name", {}, false}); }), CameraFault::Missing);
        QCOMPARE(faultOf([] { openTestCamera("99x99"); }), CameraFault::Unsupported);
        setState("busy");
        QCOMPARE(faultOf([] { openTestCamera(); }), CameraFault::Busy);
        VERIFY_CONTAINS(errorOf([] { openTestCamera(); }), "close the other program");
        setState("denied");
        QCOMPARE(faultOf([] { openTestCamera(); }), CameraFault::NoPermission);
        VERIFY_CONTAINS(errorOf([] { openTestCamera(); }), "adduser");
        QCOMPARE(listCameras().size(), 1);
    }

    static void reportsAStallAndRecovers()
    {
        setState("stalled");
        const auto camera = openTestCamera();
        QCOMPARE(faultOf([&] { camera->next(); }), CameraFault::Stalled);
        setState("");
        QVERIFY(camera->next());
    }

    static void survivesAnErrorRightAfterAPicture()
    {
        setState("failing");
        const auto camera = openTestCamera();
        QCOMPARE(faultOf([&] { camera->next(); }), CameraFault::Stalled);
        setState("");
        QVERIFY(camera->next());
    }

    static void canBeInterruptedInAStall()
    {
        setState("stalled");
        const auto camera = openTestCamera();
        auto waiting = std::async(std::launch::async, [&] { return camera->next(); });
        camera->interrupt();
        QVERIFY(!waiting.get());
    }

    static void resumesAfterReplugging()
    {
        const auto handles = [] { return QDir("/proc/self/fd").count(); };
        const auto before = handles();
        {
            const auto camera = openTestCamera("nv12");
            for (const char* replugged : {"", "moved", "other-port", ""}) {
                QVERIFY(camera->next());
                setState("unplugged");
                QCOMPARE(faultOf([&] { camera->next(); }), CameraFault::Unplugged);
                QCOMPARE(faultOf([&] { camera->next(); }), CameraFault::Unplugged);
                setState(replugged);
                QCOMPARE(camera->next().value_or(Frame{}).size.width, 320);
            }
        }
        QCOMPARE(handles(), before);
    }

    static void detectReadsTheCamera()
    {
        const Outcome outcome = test::houghscope({"detect", "--camera", "0", "--camera-mode", "gray", "--frames", "3"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.frames().size(), 3);
        const QJsonValue circle = std::as_const(outcome.frames().last())["circles"][0];
        QVERIFY(distance({circle["x"].toDouble(), circle["y"].toDouble()}, discIn({320, 240})) < 0.2);

        setState("busy");
        const Outcome busy = test::houghscope({"detect", "--camera", "0"});
        QCOMPARE(busy.status, 1);
        VERIFY_CONTAINS(busy.err, "/dev/video0): it is busy");
    }

    static void ctrlCLeavesAPlayableRecording()
    {
        const Outcome outcome = interruptHoughscope({"detect", "--camera", "0", "--overlay", "live.mp4"});
        QCOMPARE(outcome.status, 0);
        const Reading reading = readFrames("live.mp4");
        QCOMPARE(reading.error, "");
        QCOMPARE(std::ssize(reading.frames), outcome.frames().size());
    }
};

QTEST_GUILESS_MAIN(CameraTest)
#include "camera_test.moc"
