#include "tests/core/shapes/straight.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>

using namespace houghscope;
using namespace houghscope::test;

/// Every kind of line, with random geometry and, unless the kind needs a flag, the default parameters.
class LinesTest : public QObject {
    Q_OBJECT

private slots:
    static void initTestCase_data() { addSeeds(); }

    static void noiseAloneYieldsNothing()
    {
        for (const double sigma : {0.0, 0.6, 3.0, 20.0, 60.0}) {
            Scene scene = seededScene(frame, 128);
            scene.addNoise(sigma);
            const Result result = detect(scene.picture(), "--find lines,segments,circles");
            QVERIFY(result.shapes<Line>().empty() && result.shapes<Segment>().empty() &&
                    result.shapes<Circle>().empty());
        }
    }

    static void betweenTheBins()
    {
        Scene scene = seededScene(frame, dark);
        const Line edge = randomLine(scene);
        scene.halfPlane(edge, bright);
        scene.addNoise(4);
        for (const char* flags : {"", "--theta-step 5 --rho-step 4", "--theta-step 0.2 --rho-step 0.25"})
            VERIFY_MATCH(linesIn(scene, flags), {edge}, middle, 0.1, 0.03);
    }

    static void acrossZeroDegrees()
    {
        for (const double spread : {0.0, 0.6}) {
            Scene scene = seededScene(frame, dark);
            const Line edge = randomLine(scene, -spread, spread);
            scene.halfPlane(edge, bright);
            const auto lines = linesIn(scene);
            VERIFY_MATCH(lines, {edge}, middle, 0.1, 0.03);
            QVERIFY(lines.front().thetaDeg >= 0 && lines.front().thetaDeg < 180);
        }
    }

    static void aStrokeIsOneLine()
    {
        Scene scene = seededScene(frame, bright);
        const Line first = randomLine(scene);
        const double pitch = scene.random(14, 30);
        std::vector<Line> rules;
        for (int i = -2; i <= 2; ++i) {
            rules.push_back({first.rho + i * pitch, first.thetaDeg});
            scene.stroke(rules.back(), scene.random(1, 5.5), dark);
        }
        VERIFY_MATCH(linesIn(scene), rules, middle, 0.2, 0.05);
        QCOMPARE(linesIn(scene, "--stroke-width 0 --line-distance 1").size(), 2 * rules.size());
        QCOMPARE_LT(linesIn(scene, "--line-distance 40").size(), rules.size());
    }

    static void faintAndNoisy()
    {
        for (const auto& [step, sigma] : {std::pair{8.0, 2.0}, {80.0, 22.0}}) {
            Scene scene = seededScene(frame, 90);
            const Line edge = randomLine(scene);
            scene.halfPlane(edge, 90 + step);
            scene.addNoise(sigma);
            VERIFY_MATCH(linesIn(scene), {edge}, middle, 0.3, 0.1);
        }
    }

    static void crossingLines()
    {
        Scene scene = seededScene(frame, bright);
        const double theta = scene.random(0, 180);
        std::vector<Line> lines;
        for (const double turn : {0.0, 8.0, 50.0, 90.0}) {
            lines.push_back(lineThrough(scene.near(middle, 10), theta + turn));
            scene.stroke(lines.back(), 2, dark);
        }
        VERIFY_MATCH(linesIn(scene), lines, middle, 0.3, 0.1);
    }

    static void textureAndLongNeighboursHideNoShortLine()
    {
        Scene scene = seededScene(frame, 150);
        scene.addTexture({0, 240, 480, 120}, 25);
        std::vector<Line> lines;
        for (const double y : {30.0, 60.0, 200.0}) {
            lines.push_back(lineThrough({240, y}, scene.random(88, 92)));
            scene.stroke(lines.back(), 3, dark);
        }
        const Point centre = scene.near({240, 130}, 8);
        lines.push_back(lineThrough(centre, scene.random(60, 120)));
        const Segment brief = segmentAlong(centre, lines.back().thetaDeg, 90);
        scene.stroke(brief.from, brief.to, 3, dark);
        VERIFY_MATCH(linesIn(scene), lines, centre, 0.4, 0.3);
    }

    static void manyLongLinesHideNoShortOne()
    {
        Scene scene = seededScene({640, 480}, bright);
        for (int y = 10; y < 470; y += 8)
            scene.stroke({-10, 1.0 * y}, {470 - 3.0 * (y % 56), y + 1.0}, 2, dark);
        const Point centre = scene.near({560, 240}, 20);
        const Line line = lineThrough(centre, scene.random(-20, 20));
        const Segment brief = segmentAlong(centre, line.thetaDeg, 100);
        scene.stroke(brief.from, brief.to, 3, dark);
        std::vector<Line> lines = linesIn(scene, "--max-lines 0");
        QCOMPARE(std::erase_if(lines, [](const Line& one) { return std::abs(one.thetaDeg - 90) < 1; }), 58U);
        VERIFY_MATCH(lines, {line}, centre, 0.4, 0.3);
    }

    static void circlesAreNotLines()
    {
        Scene scene = seededScene(frame, dark);
        scene.disc({240, 40}, scene.random(150, 230), bright);
        for (int i = 0; i < 7; ++i)
            scene.disc({45.0 + 65 * i, 320}, 28, bright);
        VERIFY_MATCH(linesIn(scene), {}, middle, 0, 0);
    }

    static void rangesOfAngles()
    {
        Scene scene = seededScene(frame, bright);
        const std::vector lines{randomLine(scene, -4, 4), randomLine(scene, 40, 50), randomLine(scene, 58, 64),
                                randomLine(scene, 120, 130)};
        for (const Line& line : lines)
            scene.stroke(line, 3, dark);
        VERIFY_MATCH(linesIn(scene, "--angles 170:10,115:135"), {lines[0], lines[3]}, middle, 0.3, 0.1);
        VERIFY_MATCH(linesIn(scene, "--theta-min 100 --theta-max 150"), {lines[3]}, middle, 0.3, 0.1);
        QCOMPARE(linesIn(scene, "--angles 30:70,115:135 --max-lines 1").size(), 2U);
        const auto segments = segmentsIn(scene, "--angles 170:10");
        QVERIFY(!segments.empty());
        for (const Segment& segment : segments)
            QCOMPARE_LT(std::abs(segment.to.x - segment.from.x), 0.18 * std::abs(segment.to.y - segment.from.y));
    }

    static void binaryEdgeMaps()
    {
        Scene scene = seededScene(frame, 0);
        cv::Mat edges = scene.picture();
        const cv::Point from(20, static_cast<int>(scene.random(20, 340)));
        const cv::Point to(460, static_cast<int>(scene.random(20, 340)));
        cv::line(edges, from, to, 255);
        const Segment segment{{1.0 * from.x, 1.0 * from.y}, {1.0 * to.x, 1.0 * to.y}};
        const Result result = detect(edges, "--find lines,segments --edges input");
        const Line line = lineThrough(segment.from, toDegrees(std::atan2(to.y - from.y, to.x - from.x)) + 90);
        VERIFY_MATCH(result.shapes<Line>(), {line}, middle, 0.3, 0.1);
        VERIFY_MATCH(result.shapes<Segment>(), {segment}, 2);
    }

    static void textureYieldsNothing()
    {
        Scene scene = seededScene(frame, 128);
        scene.addTexture({0, 0, frame.width, frame.height}, 25);
        const Result result = detect(scene.picture(), "--find lines,segments");
        QVERIFY(result.shapes<Line>().empty() && result.shapes<Segment>().empty());
    }

    static void theBandsOfAQuantisedSkyAreNoLines()
    {
        Scene scene = seededScene(frame, 200);
        scene.shade(scene.random(0.6, 0.7));
        const Line horizon = lineThrough(scene.near({240, 280}, 20), 90);
        scene.halfPlane(horizon, 70);
        constexpr int step = 3;
        const cv::Mat levels = scene.picture() / step;
        VERIFY_MATCH(detect(levels * step, "--find lines").shapes<Line>(), {horizon}, middle, 0.5, 0.1);
    }

    static void anEdgeInColourAloneIsALine()
    {
        Scene scene = seededScene(frame, 0);
        const Line edge = randomLine(scene);
        scene.halfPlane(edge, 60);
        const cv::Mat cover = scene.picture();
        cv::Mat picture;
        cv::merge(std::vector<cv::Mat>{cover * 0 + 128, 128 - cover * (0.299 / 0.587), 128 + cover}, picture);
        VERIFY_MATCH(detect(picture, "--find lines").shapes<Line>(), {edge}, middle, 0.2, 0.05);
    }

    static void dottedAndDashedRules()
    {
        for (const auto& [dash, pitch] : {std::pair{2.0, 5.0}, {6.0, 10.0}}) {
            Scene scene = seededScene(frame, bright);
            const Point centre = scene.near(middle, 10);
            const double theta = scene.random(0, 180);
            const Segment rule = segmentAlong(centre, theta, 320);
            const Point along = normalized(rule.to - rule.from);
            for (int i = 0; i * pitch < 320; ++i)
                scene.stroke(rule.from + i * pitch * along, rule.from + (i * pitch + dash) * along, 2, dark);
            VERIFY_MATCH(linesIn(scene), {lineThrough(centre, theta)}, middle, 1, 0.2);
        }
    }

    static void dotsInStepWithThePixels()
    {
        for (const double phase : {0.0, 0.25, 0.5, 0.7}) {
            Scene scene = seededScene(frame, bright);
            const Point start{60 + phase, scene.random(170, 190)};
            const Point along = unitVector(scene.random(-0.5, 0.5));
            const double radius = scene.random(1, 1.5);
            for (int i = 0; i < 70; ++i)
                scene.disc(start + 5 * i * along, radius, dark);
            VERIFY_MATCH(linesIn(scene), {lineThrough(start, 90 + toDegrees(along.y))}, middle, 0.5, 0.2);
        }
    }

    static void closeParallelsStayApart()
    {
        Scene scene = seededScene(frame, bright);
        const Line first = randomLine(scene);
        const double pitch = scene.random(6, 10);
        std::vector<Line> stave;
        for (int i = -2; i <= 2; ++i) {
            stave.push_back({first.rho + i * pitch, first.thetaDeg});
            scene.stroke(stave.back(), 1.5, dark);
        }
        VERIFY_MATCH(linesIn(scene), stave, middle, 0.5, 0.1);
    }

    static void fineGraphPaperHasEveryRuleThatIsAskedFor()
    {
        Scene scene = seededScene({1100, 840}, bright);
        const double tilt = scene.random(-0.4, 0.4);
        std::vector<Line> rules;
        for (int at = 12; at < 1090; at += 15) {
            rules.push_back(lineThrough({1.0 * at, 420}, tilt));
            if (at < 830)
                rules.push_back(lineThrough({550, 1.0 * at}, 90 + tilt));
        }
        for (const Line& rule : rules)
            scene.stroke(rule, 1.5, dark);
        VERIFY_MATCH(linesIn(scene, "--max-lines 130"), rules, Point{550, 420}, 0.3, 0.05);
    }

    static void aChessboardAtAnyPhase()
    {
        Scene scene = seededScene(frame, 0);
        const int shift = static_cast<int>(scene.random(16, 32)) / 8 * 8;
        cv::Mat1b board(320, 320);
        board.forEach([&](std::uint8_t& pixel, const int* at) {
            pixel = ((at[0] + shift) / 64 + (at[1] + shift) / 64) % 2 == 0 ? 40 : 210;
        });
        std::vector<Line> lines;
        for (int at = 64 - shift; at < 320; at += 64)
            lines.insert(lines.end(), {{at - 0.5, 0}, {at - 0.5, 90}});
        VERIFY_MATCH(detect(board, "--find lines").shapes<Line>(), lines, Point{160, 160}, 0.2, 0.05);
    }

    static void arcsAreNotStraight()
    {
        Scene wide = seededScene(frame, dark);
        wide.disc(wide.near({240, 2150}, 20), 2000, bright);
        VERIFY_MATCH(linesIn(wide), {}, middle, 0, 0);
        Scene rim = seededScene(frame, dark);
        rim.disc(rim.near(middle, 5), rim.random(60, 160), bright);
        VERIFY_MATCH(segmentsIn(rim), {}, 0);
    }

    static void flipsTurnsAndCropsKeepTheLines()
    {
        Scene scene = seededScene(frame, 150);
        scene.addTexture({0, 280, 480, 80}, 20);
        for (int i = 0; i < 8; ++i) {
            const Segment stroke = segmentAlong(scene.near({240, 140}, 60), 22.5 * i + scene.random(0, 8), 220);
            scene.stroke(stroke.from, stroke.to, scene.random(1.5, 4), dark);
        }
        scene.addNoise(3);
        const cv::Mat picture = scene.picture();
        const std::vector<Line> lines = detect(picture, "--find lines").shapes<Line>();
        QCOMPARE(lines.size(), 8U);
        const auto moved = [&](const auto& move) {
            std::vector<Line> all(lines.size());
            std::ranges::transform(lines, all.begin(), [&](const Line& line) {
                return move(line.rho * unitVector(line.thetaDeg), line.thetaDeg);
            });
            return all;
        };
        cv::Mat other;
        cv::flip(picture, other, 1);
        VERIFY_MATCH(detect(other, "--find lines").shapes<Line>(),
                     moved([](Point p, double theta) { return lineThrough({479 - p.x, p.y}, 180 - theta); }), middle,
                     0.5, 0.2);
        cv::rotate(picture, other, cv::ROTATE_90_CLOCKWISE);
        VERIFY_MATCH(detect(other, "--find lines").shapes<Line>(),
                     moved([](Point p, double theta) { return lineThrough({359 - p.y, p.x}, theta + 90); }), middle,
                     0.5, 0.2);
        VERIFY_MATCH(detect(picture(cv::Rect(5, 3, 475, 357)).clone(), "--find lines").shapes<Line>(),
                     moved([](Point p, double theta) { return lineThrough(p - Point{5, 3}, theta); }), middle, 0.5,
                     0.2);
    }

    static void typingTheAutomaticValuesChangesNothing()
    {
        Scene scene = seededScene(frame, 150);
        for (int i = 0; i < 40; ++i) {
            const Segment stroke = segmentAlong(scene.near(middle, 150), scene.random(0, 180), scene.random(8, 150));
            scene.stroke(stroke.from, stroke.to, 3, scene.random(40, 140));
        }
        scene.addNoise(2);
        const Result automatic = detect(scene.picture(), "--find lines,segments");
        Params typed = automatic.params;
        typed.of<Line>() = automatic.resolved.of<Line>();
        typed.of<Segment>() = automatic.resolved.of<Segment>();
        QFETCH_GLOBAL(const KernelVariant, variant);
        QVERIFY(!automatic.shapes<Line>().empty() && !automatic.shapes<Segment>().empty());
        QVERIFY(pipelineFor(variant).run(toFrame(scene.picture()), typed).kept == automatic.kept);
    }
};

QTEST_APPLESS_MAIN(LinesTest)
#include "lines_test.moc"
