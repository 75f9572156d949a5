#include "core/analyzer.h"
#include "core/calibration.h"
#include "core/export.h"
#include "core/kind.h"
#include "tests/support/pictures.h"
#include "tests/support/plates.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <opencv2/imgproc.hpp>

using namespace houghscope;
using namespace houghscope::test;

namespace {

/// Pincushion, so that the corners come from outside the frame.
constexpr std::string_view awkwardWarp =
    "--lens 203x131:200,210,99,67:0.2,0.05,0.002,-0.001 --plane 20,15=0,0;180,25=40,0;170,120=40,30;30,110=0,30";

cv::Mat remappedByOpenCv(const cv::Mat& picture, const Warp& warp)
{
    const Homography toPicture = warp.fromPicture.inverse();
    cv::Mat2f map(warp.size.height, warp.size.width);
    map.forEach([&](cv::Vec2f& source, const int* at) {
        const Point point = warp.lens.value_or(Lens()).distorted(toPicture({1.0 * at[1], 1.0 * at[0]}));
        source = cv::Vec2d(point.x, point.y);
    });
    cv::Mat result;
    cv::remap(picture, result, map, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REFLECT_101);
    return result;
}

cv::Mat smoothPicture()
{
    cv::Mat picture = randomPicture({203, 131}, 1);
    cv::GaussianBlur(picture, picture, {}, 3);
    return picture;
}

cv::Mat renderedBgr(Pipeline& pipeline, const StageView& view)
{
    Plane<Rgba> plane = pipeline.render(view, pipeline.size(view));
    cv::Mat bgr;
    cv::cvtColor(cv::Mat(plane.size.height, plane.size.width, CV_8UC4, plane.values.data()), bgr, cv::COLOR_RGBA2BGR);
    return bgr;
}

} // namespace

class CalibrationTest : public QObject {
    Q_OBJECT

    Analyzer m_analyzer{deviceFor(KernelVariant::Cpu)};

private slots:
    static void remapsAsOpenCvDoesInBothShapes()
    {
        const cv::Mat colour = smoothPicture();
        cv::Mat gray;
        cv::cvtColor(colour, gray, cv::COLOR_BGR2GRAY);
        const Params params = paramsFrom("--find lines " + std::string(awkwardWarp));
        const Size size{colour.cols, colour.rows};
        std::vector<cv::Mat> corrected;
        std::vector<cv::Mat> rectified;
        for (const KernelVariant shape : {KernelVariant::Cpu, KernelVariant::Gpu}) {
            Pipeline& pipeline = pipelineFor(shape);
            pipeline.run(toFrame(colour), params);
            corrected.push_back(toMat(pipeline.dump({Stage::Gray, 0, {}})).clone());
            rectified.push_back(renderedBgr(pipeline, {Stage::Source, 0, {}, true}));
        }
        // OpenCV rounds positions to a 32nd of a pixel.
        QVERIFY(cv::norm(corrected[0], remappedByOpenCv(gray, correctingWarp(params, size)), cv::NORM_INF) <= 2);
        QVERIFY(cv::norm(rectified[0], remappedByOpenCv(colour, showingWarp(params, size)), cv::NORM_INF) <= 2);
        QCOMPARE(cv::norm(corrected[0], corrected[1], cv::NORM_INF), 0.0);
        QCOMPARE(cv::norm(rectified[0], rectified[1], cv::NORM_INF), 0.0);
    }

    static void showsAVideosColoursCorrected()
    {
        const cv::Mat colour = smoothPicture()(cv::Rect(0, 0, 202, 130)).clone();
        cv::Mat planes;
        cv::cvtColor(colour, planes, cv::COLOR_BGR2YUV_I420);
        Frame frame = toFrame(planes);
        frame.size = {colour.cols, colour.rows};
        frame.format = PixelFormat::Yuv420;
        const Params params = paramsFrom("--find lines --lens 202x130:200,200,99,67:-0.3,0.1,0,0");
        for (const KernelVariant shape : {KernelVariant::Cpu, KernelVariant::Gpu}) {
            pipelineFor(shape).run(frame, paramsFrom("--find lines"));
            const cv::Mat plain = renderedBgr(pipelineFor(shape), {});
            pipelineFor(shape).run(frame, params);
            const cv::Mat expected = remappedByOpenCv(plain, correctingWarp(params, frame.size));
            QVERIFY(cv::norm(renderedBgr(pipelineFor(shape), {}), expected, cv::NORM_L1) / colour.total() / 3 < 2);
        }
    }

    void findsHolesSeenAskewAsCirclesInThePlane()
    {
        const Bench bench(3);
        const Plate plate = Plate::nominal();
        const PartPose pose{{3, -2}, 30};
        const Analysis analysis =
            m_analyzer.run(noisyFrame(bench.draw(plate, {pose}), 3, 1), paramsFrom(bench.flags()));
        const QJsonObject json =
            QJsonDocument::fromJson(exportFrame(ExportFormat::JsonLines, analysis).c_str()).object();
        const QJsonArray circles = json["circles"].toArray();
        QCOMPARE(circles.size(), 5);
        for (const Circle& hole : plate.holes) {
            const Point truth = onTable(plate, pose, hole.centre);
            const auto pointOf = [](const QJsonValue& v) { return Point{v["x"].toDouble(), v["y"].toDouble()}; };
            const auto found = std::ranges::min_element(
                circles, {}, [&](const QJsonValue& circle) { return distance(pointOf(circle["world"]), truth); });
            const QJsonValue circle = *found;
            QVERIFY(distance(pointOf(circle["world"]), truth) <= 0.03);
            QVERIFY(std::abs(circle["world"]["r"].toDouble() - hole.radius) <= 0.03);
            QVERIFY(std::abs(circle["diameter"].toDouble() - 2 * hole.radius) <= 0.06);
            QVERIFY(distance(pointOf(circle), bench.corrected(truth)) <= 0.2);
        }
        // Neither the frame's border nor its mirror image is a shape.
        QCOMPARE(analysis.result.shapes<Line>().size(), 4U);
        for (const Point corner : {Point{}, plate.size}) {
            const Point truth = onTable(plate, pose, corner);
            const auto passes = [&](const Detection& one) {
                return distance(one.world.value_or(Shape()), truth) < 0.05 &&
                       distance(one.shape, bench.corrected(truth)) < 0.3;
            };
            QCOMPARE(std::ranges::count_if(analysis.detections, passes), 2);
        }
        QVERIFY(
            QString::fromStdString(exportHeader(ExportFormat::Csv, analysis.result.params))
                .contains(QRegularExpression("^source,frame,time_s,shape,x,y,r,.*,unit,.*,world_x,world_y,world_r")));
    }

    void keepsRegionsWhereTheyWereDrawn()
    {
        const Bench bench(2);
        const Point bore = bench.corrected(onTable(Plate::nominal(), {}, {42, 28}));
        Params params = paramsFrom("--find circles " + bench.flags());
        params.regions.included = {{Region::Shape::Ellipse, {bore - Point{70, 70}, bore + Point{70, 70}}}};
        const Result result = m_analyzer.run(noisyFrame(bench.draw(Plate::nominal(), {{}}), 3, 1), params).result;
        QCOMPARE(result.shapes<Circle>().size(), 1U);
        QVERIFY(distance(result.shapes<Circle>()[0].centre, bore) < 0.2);
        QVERIFY(m_analyzer.pipeline().support(result.shapes<Circle>()[0]).size() > 250);
    }

    static void aMirroredFrameGetsTheMirroredLens_data()
    {
        QTest::addColumn<QString>("lens");
        QTest::newRow("pinhole") << "480x360:400,400,215,170:-0.25,0.05,0.004,-0.01";
        QTest::newRow("fisheye without a size") << "fisheye:400,400,215,170:-0.03,0.01,0,0";
    }

    void aMirroredFrameGetsTheMirroredLens()
    {
        QFETCH(const QString, lens);
        const Params params = paramsFrom("--find circles --lens " + lens.toStdString());
        const Circle truth{{380, 110}, 40};
        cv::Mat1b picture(360, 480);
        picture.forEach([&](std::uint8_t& value, const int* at) {
            const Point point = params.lens.model.value_or(Lens()).corrected({1.0 * at[1], 1.0 * at[0]});
            const double inside = std::clamp(0.5 + (truth.radius - distance(point, truth.centre)) / 2, 0.0, 1.0);
            value = cv::saturate_cast<std::uint8_t>(40 + 160 * inside);
        });
        for (const bool isMirrored : {false, true}) {
            Frame frame = toFrame(picture.clone());
            frame.isMirrored = isMirrored;
            const std::vector<Circle> circles = m_analyzer.run(frame, params).result.shapes<Circle>();
            QCOMPARE(circles.size(), 1U);
            QVERIFY(distance(circles[0].centre, {isMirrored ? 479 - truth.centre.x : truth.centre.x, 110}) < 0.1);
            QVERIFY(std::abs(circles[0].radius - truth.radius) < 0.1);
            cv::flip(picture, picture, 1);
        }
    }

    static void aMistypedMarkIsLeftOutOrAtLeastRemarked()
    {
        Frame frame;
        frame.size = {800, 600};
        std::vector<std::string> warnings;
        const auto fitted = [&](const std::string& more) {
            warnings.clear();
            const std::string corners = "--plane 50,50=0,0;750,50=140,0;750,550=140,100;50,550=0,100;";
            return withFittingCalibration(paramsFrom(corners + more), frame, warnings).scale.plane;
        };
        QCOMPARE(fitted("260.8,190=42,28;500,399.3=90,70").size(), 6U);
        QVERIFY(warnings.empty());

        QVERIFY(distance(fitPlane(fitted("260,190=46,28;500,400=90,70"))({260, 190}), {42, 28}) < 1e-6);
        QCOMPARE(warnings.at(0),
                 "the plane's point 5 is left out: it is given as 46,28, but the others put it at 42,28");

        QCOMPARE(fitted("260,190=46,28").size(), 5U);
        QVERIFY(warnings.at(0).starts_with("the plane's points disagree by "));
    }

    static void takesADrawingsAxesAndAHorizon()
    {
        const Size frame{640, 480};
        const auto marks = parsePlane("300,250=0,100;340,250=10,100;600,470=10,0;40,470=0,0");
        const Rectification whole = rectifyFrame(marks, frame);
        QVERIFY(!whole.fromPicture.mirrors());
        QVERIFY(whole.size.area() <= 3.01 * frame.area());
        const Rectification page = rectifyView(marks, frame);
        QVERIFY(std::abs(page.size.height - 10 * page.size.width) <= 10);
        QVERIFY(distance(page.fromPicture({300, 250}), {-0.5, -0.5}) < 1e-6);
    }

    static void projectsOutlinesExactly()
    {
        const Homography map = fitPlane(parsePlane("20,15=0,30;180,25=40,30;170,120=40,0;30,110=0,0"));
        const EllipticArc arc{{90, 70}, 40, 25, 30, 20, 200};
        const Curve image = projected(arc, map);
        QVERIFY(distance(pointOn(image, 1).position, map(pointOn(arc, 0).position)) < 1e-6);
        QVERIFY(distance(pointOn(image, 0).position, map(pointOn(arc, 1).position)) < 1e-6);
        const EllipticArc back = mappedAboutCentre(mappedAboutCentre(arc, map), map.inverse());
        for (const double share : {0.0, 0.4, 1.0})
            QVERIFY(distance(pointOn(back, share).position, pointOn(arc, share).position) < 1e-6);
    }

    static void estimatesTheLensFromStraightEdges_data()
    {
        QTest::addColumn<double>("k1");
        QTest::newRow("barrel") << -0.4;
        QTest::newRow("none") << 0.0;
        QTest::newRow("pincushion") << 0.15;
    }

    void estimatesTheLensFromStraightEdges()
    {
        QFETCH(const double, k1);
        const Bench bench(1, k1);
        const Frame frame = noisyFrame(bench.drawChessboard(), 3, 1);
        const Analysis analysis = m_analyzer.run(frame, paramsFrom("--find lines --lens auto"));
        const Result& result = analysis.result;
        QVERIFY(result.resolved.lens.model);
        const Lens lens = result.resolved.lens.model.value_or(Lens());
        for (int row = -3; row <= 3; ++row) {
            const auto fitsRow = [&](const Line& line) {
                return std::ranges::all_of(std::array{-70.0, -28.0, 0.0, 28.0, 70.0}, [&](double x) {
                    return distance(line, lens.corrected(bench.seen({x, 14.0 * row}))) < 0.5;
                });
            };
            QCOMPARE(std::ranges::count_if(result.shapes<Line>(), fitsRow), 1);
        }
        const QJsonObject json =
            QJsonDocument::fromJson(exportFrame(ExportFormat::JsonLines, analysis).c_str()).object();
        const std::string reported = json["auto"]["lens"].toString().toStdString();
        QVERIFY(m_analyzer.run(frame, paramsFrom("--find lines --lens " + reported)).result.shapes<Line>() ==
                result.shapes<Line>());
    }

    void saysWhenThereAreTooFewStraightEdges()
    {
        Scene scene({480, 360}, 60, 1);
        scene.disc({200, 170}, 140, 200);
        scene.stroke({380, 60}, {380, 300}, 3, 200);
        const Result result = m_analyzer.run(noisyFrame(scene, 3, 1), paramsFrom("--lens auto")).result;
        QVERIFY(!result.resolved.lens.model);
        QVERIFY(QString::fromStdString(result.warnings.at(0)).contains("too few long, straight edges"));
        QCOMPARE(result.shapes<Circle>().size(), 1U);
    }
};

QTEST_APPLESS_MAIN(CalibrationTest)
#include "calibration_test.moc"
