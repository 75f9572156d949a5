#include "core/analyzer.h"
#include "core/export.h"
#include "core/param_table.h"
#include "core/preset.h"
#include "core/trend.h"
#include "tests/support/pictures.h"
#include "tests/support/scene.h"

#include <QTest>

#include <nlohmann/json.hpp>
#include <opencv2/imgproc.hpp>

using namespace houghscope;
using namespace houghscope::test;

namespace {

Analysis analyse(const cv::Mat& picture, const Params& params, const Corrections& corrections = {})
{
    static Analyzer analyzer(deviceFor(KernelVariant::Cpu));
    return analyzer.run(toFrame(picture), params, corrections);
}

struct Sort {
    double radius;
    cv::Scalar colour;
};

/// Two differ in size alone, and two by their colour more than by their size.
const std::array<Sort, 4> coins{
    {{18.75, {70, 115, 184}}, {19.75, {75, 165, 195}}, {24.25, {75, 165, 195}}, {23.25, {190, 190, 188}}}};

Point placeOf(int index)
{
    const int row = index / 6;
    return {40.0 + 64 * (index % 6), 40.0 + 64 * row};
}

/// Of 24, each a little off its size and unevenly lit, the sorts in turn.
cv::Mat coinPicture(std::uint64_t seed)
{
    cv::RNG random(seed);
    cv::Mat picture(272, 400, CV_8UC3, cv::Scalar(50, 45, 40));
    for (int i = 0; i < 24; ++i) {
        const auto& [radius, colour] = coins.at(i % 4);
        cv::circle(picture, cv::Point2d(16 * placeOf(i).x, 16 * placeOf(i).y),
                   cvRound(16 * radius * random.uniform(0.99, 1.01)), colour * random.uniform(0.85, 1.1), cv::FILLED,
                   cv::LINE_AA, 4);
    }
    cv::Mat noise(picture.size(), CV_8UC3);
    random.fill(noise, cv::RNG::UNIFORM, 0, 8);
    return picture + noise;
}

Appearance lookAt(const Analysis& analysis, int index)
{
    const auto away = [&](const Detection& one) {
        return distance(std::get<Circle>(one.shape).centre, placeOf(index));
    };
    return std::ranges::min(analysis.detections, {}, away).appearance.value_or(Appearance());
}

/// Seven rows and nine columns, in perspective.
Point gridPoint(double column, double row)
{
    return Homography{{42, -4, 90, 3, 38, 60, 0.008, -0.012, 1}}({column, row});
}

cv::Mat gridPicture()
{
    Scene scene({520, 400}, 200, 1);
    for (int row = 0; row < 7; ++row)
        scene.stroke(gridPoint(0, row), gridPoint(8, row), 2, 40);
    for (int column = 0; column < 9; ++column)
        scene.stroke(gridPoint(column, 0), gridPoint(column, 6), 2, 40);
    scene.addNoise(3);
    return scene.picture();
}

} // namespace

class GroupingTest : public QObject {
    Q_OBJECT

private slots:
    static void sortsBySizeAndColour()
    {
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            const Analysis analysis = analyse(coinPicture(seed), paramsFrom("--find circles --classes auto"));
            QCOMPARE(analysis.counts.classes.size(), 4);
            for (int i = 4; i < 24; ++i)
                QCOMPARE(lookAt(analysis, i).className, lookAt(analysis, i % 4).className);
            QVERIFY(std::abs(lookAt(analysis, 2).area / (std::numbers::pi * 24.25 * 24.25) - 1) < 0.08);
        }
    }

    static void examplesGiveATotalInOtherPicturesAndRegions()
    {
        Params params = paramsFrom("--find circles --classes auto --pixel-size 0.5");
        const Analysis taught = analyse(coinPicture(1), params);
        params.classes = {};
        for (int sort = 0; const double value : {0.02, 0.1, 0.5})
            params.classes.examples.push_back(
                classExampleOf(lookAt(taught, sort++), std::to_string(value), value, true));
        params = changed(parsePreset(formatPreset(params)),
                         {{"region", "top=rect:0,0,400,72;rect:0,72,400,272"}, {"wells", "4x6:40,40,360,232"}});
        const Analysis analysis = analyse(coinPicture(2), params);
        QVERIFY(toJson(analysis).find(R"("other": 6}, "total": 3.72, "regions": [{"name": "top", "count": 6,)") !=
                std::string::npos);
        QCOMPARE(analysis.regionCounts.back().name, "D6");

        Corrections corrections;
        corrections.reclassifications = {{"", Circle{placeOf(0), 19}, params.classes.examples[2].name}};
        QCOMPARE(analyse(coinPicture(2), params, corrections).counts.total().value_or(0), 4.2);
    }

    static void countsInEachWell()
    {
        Scene scene({300, 200}, 40, 1);
        for (int well = 0; well < 6; ++well) {
            const int row = well / 3;
            const Point centre{55.0 + 95 * (well % 3), 52.0 + 95 * row};
            scene.disc(centre, 42, 110);
            for (int colony = 0; colony < well; ++colony)
                scene.disc(centre + 22 * unitVector(72 * colony), 5, 230);
        }
        const Analysis analysis = analyse(scene.picture(), paramsFrom("--find circles --wells 2x3:55,52,245,147"));
        for (int well = 0; well < 6; ++well)
            QCOMPARE(analysis.regionCounts.at(well).count, well);
    }

    static void aThrownBallGivesG()
    {
        Analyzer analyzer(deviceFor(KernelVariant::Cpu));
        const Params params = paramsFrom("--find circles --track on --pixel-size 0.01 --unit m --axes 0,300");
        std::vector<Point> heights;
        for (int index = 0; index < 24; ++index) {
            // Every seventh frame is dropped.
            const double time = (index + std::floor(index / 6.0)) / 30;
            Scene scene({400, 300}, 60, index);
            scene.disc({30 + 350 * time, 250 - 440 * time + 490.5 * time * time}, 12, 210);
            scene.addNoise(4);
            Frame frame = toFrame(scene.picture());
            frame.index = std::lround(30 * time);
            frame.timeSeconds = time;
            const Detection ball = analyzer.run(frame, params).detections.at(0);
            heights.push_back({time, std::get<Circle>(ball.world.value_or(Circle())).centre.y});
            if (index >= 2) {
                QVERIFY(distance(ball.track.value_or(Track()).velocity.value_or(Point()), {350, 981 * time - 440}) < 6);
                QVERIFY(distance(ball.worldVelocity.value_or(Point()), {3.5, 4.4 - 9.81 * time}) < 0.06);
            }
        }
        const Trend trend = fitTrend(heights, 2, 0).value_or(Trend());
        QVERIFY(std::abs(trend.derivatives[2] + 9.81) < 0.03);
        QVERIFY(trend.errors[2] > 0 && trend.errors[2] < 0.03);
    }

    static void aGridHasRowsColumnsAFrameAndVanishingPoints()
    {
        const Derived derived =
            analyse(gridPicture(), paramsFrom("--find circles --derive crossings,quadrilaterals,vanishing-points"))
                .derived;
        QCOMPARE(derived.crossings.size(), 63);
        for (const LineCrossing& crossing : derived.crossings)
            QVERIFY(distance(crossing.place, gridPoint(crossing.column - 1, crossing.row - 1)) < 0.5);
        QCOMPARE(derived.quadrilaterals.size(), 1);
        const std::array corners{gridPoint(0, 0), gridPoint(8, 0), gridPoint(8, 6), gridPoint(0, 6)};
        for (std::size_t i = 0; i < 4; ++i)
            QVERIFY(distance(derived.quadrilaterals[0].corners.at(i), corners.at(i)) < 1);
        QCOMPARE(derived.vanishingPoints.size(), 2);
        for (std::size_t i = 0; const Point truth : {1 / 0.008 * Point{42, 3}, 1 / -0.012 * Point{-4, 38}}) {
            const VanishingPoint& found = derived.vanishingPoints.at(i++);
            QVERIFY(distance(1 / found.w * Point{found.x, found.y}, truth) < 0.01 * length(truth));
        }
    }

    static void aPageKeepsItsProportions()
    {
        Quadrilateral view;
        const Point spin = unitVector(20);
        for (std::size_t i = 0;
             const Point corner : {Point{-105, -148.5}, {105, -148.5}, {105, 148.5}, {-105, 148.5}}) {
            const Point flat = turned(corner, spin);
            view.corners.at(i++) = Point{319.5, 239.5} + 900 / (700 - 0.6 * flat.y) * Point{flat.x, 0.8 * flat.y};
        }
        QVERIFY(std::abs(aspectRatioOf(view, {640, 480}) - 210.0 / 297) < 1e-6);
    }

    static void tiltIsFoundOnTextAndOnAHorizon()
    {
        cv::Mat page(900, 900, CV_8UC1, cv::Scalar(235));
        for (int row = 0; row < 36; ++row)
            cv::putText(
                page,
                std::string("Pack my box with five dozen liquor jugs, and then judge my vow, sphinx of black quartz")
                    .substr(row % 9),
                {10, 24 * row + 20}, cv::FONT_HERSHEY_SIMPLEX, 0.6, 30, 1, cv::LINE_AA);
        for (const double tilt : {0.0, 0.27, -1.4, 6.13, -17.8, 41.2}) {
            cv::Mat skewed;
            cv::warpAffine(page, skewed, cv::getRotationMatrix2D({450, 450}, -tilt, 1), page.size(), cv::INTER_CUBIC);
            Scene sea({640, 480}, 180, 1);
            sea.halfPlane(lineThrough({320, 200}, 90 + tilt), 90);
            sea.addTexture({0, 380, 640, 100}, 12);
            sea.addNoise(3);
            for (const cv::Mat& picture : {cv::Mat(skewed(cv::Rect(150, 150, 600, 600))), sea.picture()}) {
                const double found =
                    analyse(picture, paramsFrom("--find lines --derive tilt")).derived.tiltDeg.value_or(99);
                QVERIFY2(std::abs(found - tilt) < 0.1, qPrintable(QString("%1 for %2").arg(found).arg(tilt)));
            }
        }
    }

    static void namesStayText()
    {
        const Analysis analysis = analyse(coinPicture(1), paramsFrom("--find circles --classes @\"a\"=37.5px:#b87346"));
        QVERIFY(nlohmann::json::parse(toJson(analysis))["counts"].contains(analysis.counts.classes.at(0).name));
        QVERIFY(exportFrame(ExportFormat::Csv, analysis).find(",\"'@") != std::string::npos);
        QVERIFY(formatTable(answerTables(analysis).at(0), '\t').find("'@") != std::string::npos);
    }
};

QTEST_GUILESS_MAIN(GroupingTest)
#include "grouping_test.moc"
