#include "core/error.h"
#include "core/geometry.h"
#include "core/lens.h"
#include "core/preset.h"
#include "core/work.h"
#include "tests/support/pictures.h"
#include "tests/support/plates.h"

#include <QTemporaryDir>
#include <QTest>

#include <fstream>

using namespace houghscope;
using namespace houghscope::test;

namespace {

constexpr const char* openCvFile = R"(%YAML:1.0
---
calibration_time: "Fri 25 Dec"
image_width: 640
image_height: 480
camera_matrix: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [ 500., 0., 3.2150000000000000e+02, 0., 510.,
       239., 0., 0., 1. ]
distortion_coefficients: !!opencv-matrix
   rows: 5
   cols: 1
   dt: d
   data: [ -0.25, 0.1, 1.0e-03, -0.002, 0. ]
)";

constexpr const char* rosFile = R"(image_width: 640
image_height: 480
camera_name: narrow_stereo
camera_matrix:
  rows: 3
  cols: 3
  data: [500, 0, 321.5, 0, 510, 239, 0, 0, 1]
distortion_model: plumb_bob
distortion_coefficients:
  rows: 1
  cols: 5
  data: [-0.25, 0.1, 0.001, -0.002, 0]
)";

// Not a raw string, in which moc would take these for comments of ours.
constexpr const char* commentedFile = "{\"by\": \"http://a/*b\", \"image_width\": 640, \"image_height\": 480\n"
                                      "// flags: +fix_k4 \"fix_k5\n"
                                      ", /* \"K\": [1],\n"
                                      "*/ \"D\": [-0.25, 0.1, 0.001, -0.002, 0],\n"
                                      "\"K\": [500, 0, 321.5, 0, 510, 239, 0, 0, 1]} // end";

constexpr const char* circlePlan = R"({"version": %1, "parameters": %2, "features": {"A": {"circle": [0, 0, 9]}},
                                       "checks": [{"name": "A", "radius": "A", "min": 1}]})";
constexpr const char* linePlan = R"({"version": %1, "parameters": %2, "features": {"A": {"line": [0, 0, 9, 0]}},
                                     "checks": [{"name": "A", "length": "A", "min": 1}]})";

constexpr const char* writtenOut = "640x480:500,510,321.5,239:-0.25,0.1,0.001,-0.002";

QString errorOf(const std::function<void()>& action)
{
    try {
        action();
        return "no error";
    } catch (const ParamError& error) {
        return error.what();
    }
}

void addMessageColumns()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("message");
}

void verifyMessage(const std::function<void(const std::string&)>& parse)
{
    QFETCH(const QString, text);
    QFETCH(const QString, message);
    const QString error = errorOf([&] { parse(text.toStdString()); });
    QVERIFY2(error.contains(message), qPrintable(error));
}

} // namespace

class MeasuringFormatsTest : public QObject {
    Q_OBJECT

private slots:
    static void readsLensFiles_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("OpenCV") << openCvFile;
        QTest::newRow("OpenCV 2") << QString(openCvFile).remove("---\n").replace("camera_matrix", "Camera_Matrix");
        QTest::newRow("Notepad") << QChar(0xfeff) + QString(openCvFile).replace("\n", "\r\n");
        QTest::newRow("ROS") << rosFile;
        QTest::newRow("lists") << R"({"width": 640, "height": 480, "distCoeffs": [[-0.25, 0.1, 0.001, -0.002, 0]],
                                      "cameraMatrix": [[500, 0, 321.5], [0, 510, 239], [0, 0, 1]]})";
        QTest::newRow("interactive calibration")
            << QString(openCvFile).replace("image_width: 640\nimage_height: 480", "cameraResolution: [ 640, 480 ]");
        QTest::newRow("comments in JSON") << commentedFile;
    }

    static void readsLensFiles()
    {
        QFETCH(const QString, text);
        QCOMPARE(formatLens({parseLensFile(text.toStdString())}), writtenOut);
    }

    static void distortsAsOpenCvDoes()
    {
        const LensParams params =
            parseLens("500,510,320,240:-0.2,0.1,0.001,-0.002,0.03,0.05,0.02,0.01,1e-3,2e-3,3e-3,4e-3");
        const Lens lens = params.model.value_or(Lens());
        // From cv2.projectPoints.
        const Point expected{571.987228, 52.465305};
        QVERIFY(std::abs(lens.distorted({600, 30}).x - expected.x) < 1e-5);
        QVERIFY(std::abs(lens.distorted({600, 30}).y - expected.y) < 1e-5);
        QVERIFY(std::abs(lens.corrected(expected).x - 600) < 1e-4);
    }

    static void distortsAsOpenCvsFisheyeDoes()
    {
        const std::string text = "fisheye:260,265,160,120,1.3:-0.03,0.01,-0.004,0.001";
        QCOMPARE(formatLens(parseLens(text)), text);
        const Lens lens = parseLens(text).model.value_or(Lens());
        // From cv2.fisheye.distortPoints.
        const Point expected{289.494217, 29.354048};
        QVERIFY(distance(lens.distorted({310, 15}), expected) < 1e-5);
        QVERIFY(distance(lens.corrected(expected), {310, 15}) < 1e-4);
        QVERIFY(lens.distorted(lens.centre) == lens.centre);
    }

    static void asksForTheModelOnlyWhereTheFileDoesNotSay()
    {
        const QTemporaryDir folder;
        const std::string file = folder.filePath("camera.yml").toStdString();
        const std::string four = QString(openCvFile).replace("-0.002, 0. ]", "-0.002 ]").toStdString();
        const std::string asFisheye = std::string("fisheye:") + writtenOut;
        std::ofstream(file) << four;
        QVERIFY(errorOf([&] { parseLens(file); }).contains(QString::fromStdString("give fisheye:" + file)));
        QCOMPARE(formatLens(parseLens("pinhole:" + file)), writtenOut);
        QCOMPARE(formatLens(parseLens("fisheye:" + file)), asFisheye);
        QCOMPARE(formatLens(
                     parsePreset(R"({"version": 2, "lens": "Fisheye: camera.yml"})", folder.path().toStdString()).lens),
                 asFisheye);

        QCOMPARE(formatLens({parseLensFile(four + "fisheye_model: 0\n")}), writtenOut);
        QCOMPARE(formatLens({parseLensFile(four + "fisheye_model: 1\n")}), asFisheye);
        QCOMPARE(formatLens({parseLensFile(QString(rosFile).replace("plumb_bob", "equidistant").toStdString())}),
                 asFisheye);
        QVERIFY(errorOf([] { parseLensFile(rosFile, LensModel::Fisheye); }).contains("this is a pinhole calibration"));
    }

    static void refusesBadLensFiles_data()
    {
        addMessageColumns();
        const QString ros = rosFile;
        const auto with = [&](const char* from, const char* to) { return QString(ros).replace(from, to); };
        QTest::newRow("model") << with("plumb_bob", "fov")
                               << "line 8, distortion_model: the 'fov' model is not supported";
        QTest::newRow("fisheye") << with("plumb_bob", "fisheye").replace("-0.002, 0]", "0, 1]") << "has 4 coefficients";
        QTest::newRow("skew") << with("500, 0,", "500, 2,") << "a pinhole camera with skew";
        QTest::newRow("resolution") << with("image_", "x_") + "cameraResolution: 640\n" << "the width and the height";
        QTest::newRow("tilt") << with("-0.002, 0]", "0, 0, 0, 0, 0, 0, 0, 0, 0, 0.1, 0]") << "tilted-sensor";
        QTest::newRow("count") << with(", -0.002, 0]", "]") << "line 9, distortion_coefficients: there must be 4, 5";
        QTest::newRow("nan") << with("321.5", ".nan") << "line 4, camera_matrix: '.nan'";
        QTest::newRow("transposed") << with("321.5, 0, 510, 239, 0, 0", "0, 0, 510, 0, 321.5, 239") << "fx, 0, cx";
        QTest::newRow("missing") << with("camera_matrix", "matrix") << "camera_matrix is missing";
        QTest::newRow("cut short") << ros.left(ros.size() - 9) << "is not valid YAML";
        QTest::newRow("xml") << "<?xml version=\"1.0\"?>" << "this is XML";
        QTest::newRow("empty") << "" << "not a calibration";
    }

    static void refusesBadLensFiles()
    {
        verifyMessage([](const std::string& text) { parseLensFile(text); });
    }

    static void refusesAHugeLensFile()
    {
        QVERIFY(errorOf([] { parseLensFile(rosFile + std::string(1U << 20U, '\n')); }).contains("larger than 1 MB"));
    }

    static void refusesBadPlanes_data()
    {
        addMessageColumns();
        QTest::newRow("three") << "0,0=0,0;9,0=1,0;9,9=1,1" << "four or more points, not 3";
        QTest::newRow("collinear") << "0,90=0,1;0,0=0,0;50,0=1,0;99,0.1=1,1"
                                   << "points 2, 3, 4 are collinear in the picture";
        QTest::newRow("really collinear") << "0,0=0,0;9,0=1,0;9,9=2,0;0,9=0,1" << "1, 2, 3 are collinear in their real";
        QTest::newRow("twice") << "0,0=0,0;9,0=1,0;9,0=1,1;0,9=0,1" << "points 2 and 3 are at the same place";
        QTest::newRow("crossed") << "0,0=0,0;9,0=1,0;9,8=0,1;0,9=1,1" << "same order";
        QTest::newRow("word") << "0,0=0,0;9,0=x,0" << "point 2: 'x'";
    }

    static void refusesBadPlanes() { verifyMessage(parsePlane); }

    static void refusesBadPlans_data()
    {
        addMessageColumns();
        const auto with = [](const char* from, const char* to) {
            return QString::fromUtf8(platePlan).replace(from, to);
        };
        QTest::newRow("unknown feature") << with(R"(["A", "B"])", R"(["A", "Z"])")
                                         << "check 5 ('A to B'): distance: there is no feature 'Z'; the plan has A, B";
        QTest::newRow("wrong kind") << with(R"("diameter": "C")", R"("diameter": "top")")
                                    << "check 2 ('C'): diameter needs one circular feature";
        QTest::newRow("crossing") << with(R"(["top", "bottom"])", R"(["top", "left"])") << "not crossing lines";
        QTest::newRow("typo") << with(R"("max": 6.15)", R"("mx": 6.15)") << "check 3 ('D'): there is no key 'mx'";
        QTest::newRow("limits") << with("5.85", "7") << "min 7 is above max 6.15";
        QTest::newRow("numbers") << with("12, 48, 3", "12, 48") << "feature 'D': give the numbers [x, y, r]";
        QTest::newRow("no length") << with("0, 0, 0, 60", "0, 0, 0, 0") << "feature 'left': it has no size";
        QTest::newRow("feature twice") << with(R"("B": {)", R"("A": {)") << "A is given twice";
        QTest::newRow("check twice") << with(R"("name": "C")", R"("name": "A")") << "an earlier check has this name";
        QTest::newRow("version") << with(R"("version": 1)", R"("version": 3)") << "version 3 is newer";
        QTest::newRow("parameter") << with("1,\n", R"(1, "parameters": {"blur": 4},)") << "parameters: blur:";
        QTest::newRow("syntax") << with("11.15},", "11.15}") << "line 13 is not valid JSON";
    }

    static void refusesBadPlans()
    {
        verifyMessage([](const std::string& text) { parsePlan(text); });
    }

    static void keysMeanWhatFlagsDo_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QString>("impliedByVersion1");
        QTest::newRow("circles") << R"("find": "circles", "circle-score": 0.3, "radius-min": 4)"
                                 << "--find circles --circle-score 0.3 --radius-min 4" << " --circle-clutter 0";
        QTest::newRow("lines") << R"("find": "lines", "line-votes": 30)" << "--find lines --line-votes 30"
                               << " --significance -10";
        QTest::newRow("sure circles") << R"("find": "circles", "significance": 30)"
                                      << "--find circles --significance 30" << " --significance 6";
    }

    static void keysMeanWhatFlagsDo()
    {
        QFETCH(const QString, keys);
        QFETCH(const QString, flags);
        QFETCH(const QString, impliedByVersion1);
        const auto verifyEverywhere = [&](int version, const QString& preset, const Params& expected) {
            const QString plan = flags.contains("circles") ? circlePlan : linePlan;
            const QString work = R"({"version": %1, "parameters": %2, "format": "houghscope work"})";
            QVERIFY(parsePlan(plan.arg(version).arg(preset).toStdString()).params == expected);
            QVERIFY(parseWork(work.arg(version).arg(preset).toStdString()).params == expected);
        };
        const QString current = R"({"version": 2, )" + keys + "}";
        QVERIFY(parsePreset(current.toStdString()) == paramsFrom(flags.toStdString()));
        verifyEverywhere(2, current, paramsFrom(flags.toStdString()));
        verifyEverywhere(2, "{" + keys + "}", paramsFrom(flags.toStdString()));
        verifyEverywhere(1, "{" + keys + "}", paramsFrom(flags.toStdString()));

        const QString old = R"({"version": 1, )" + keys + "}";
        const Params migrated = paramsFrom((flags + impliedByVersion1).toStdString());
        QVERIFY(parsePreset(old.toStdString()) == migrated);
        QVERIFY(parsePreset(formatPreset(migrated)) == migrated);
        verifyEverywhere(2, old, migrated);
    }

    static void savesAPlanWhole()
    {
        Plan plan = parsePlan(platePlan);
        plan.params = paramsFrom("--find lines,segments,circles --calibrated-size 960x720 " + Bench(1).flags());
        plan.checks[0].name = "\"Ø\" 円\\";
        plan.checks[1].min.reset();
        plan.checks[2].needsWholeOutline = false;
        plan.features[0].polarity = EdgePolarity::Dark;
        plan.features[0].isClear = true;
        plan.name = "Plate 7";
        plan.isSymmetric = true;
        QVERIFY(parsePlan(formatPlan(plan)) == plan);
    }

    static void findsTheLensBesideThePresetOrPlan()
    {
        const QTemporaryDir folder;
        const std::filesystem::path path = folder.path().toStdString();
        std::ofstream(path / "camera.yml") << openCvFile;
        std::ofstream(path / "plan.json") << QString::fromUtf8(platePlan)
                                                 .replace("1,\n", R"(1, "parameters": {"lens": "camera.yml"},)")
                                                 .toStdString();
        QCOMPARE(formatLens(loadPlan(path / "plan.json").params.lens), writtenOut);
        QCOMPARE(formatLens(parsePreset(R"({"version": 1, "lens": "camera.yml"})", path).lens), writtenOut);
        QVERIFY(errorOf([] { parseLens("lost.yml"); }).startsWith("lost.yml: the file cannot be read"));
    }
};

QTEST_APPLESS_MAIN(MeasuringFormatsTest)
#include "measuring_formats_test.moc"
