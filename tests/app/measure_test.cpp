#include "core/analysis/tracking.h"
#include "tests/app/support.h"

#include <cmath>
#include <numbers>
#include <random>

using namespace houghscope;
using namespace houghscope::test;

namespace {

Result resultAt(int index, std::vector<Circle> circles, std::vector<Line> lines = {})
{
    Result result;
    result.frame.size = {640, 480};
    result.frame.index = index;
    result.circles = std::move(circles);
    result.lines = std::move(lines);
    return result;
}

} // namespace

class MeasureTest : public QObject {
    Q_OBJECT

private slots:
    static void oneReferenceGivesOneScale()
    {
        const Scale scale(parseScaleReferences("25/500@10,10"));
        QVERIFY(!scale.varies());
        QCOMPARE(scale.diameter({900, 900}, 100), 10.0);
        QCOMPARE(scale.length({0, 0}, {300, 400}), 25.0);
    }

    static void twoReferencesShowTheirDisagreement()
    {
        const Scale scale(parseScaleReferences("10/100@0,0; 10/110@500,0"));
        QVERIFY(!scale.varies());
        QCOMPARE(scale.spread(), 0.1);
        QCOMPARE(scale.pixelSize({}), 10 / 105.0);
    }

    static void followsPerspective()
    {
        // A small disc on a tilted plane, by the mean of its axes.
        const auto pixelsAt = [](Point at) { return 200 * std::pow(1 + 1e-5 * at.x + 3e-5 * at.y, 1.5); };
        std::vector<ScaleReference> references;
        for (const Point at : {Point{300, 200}, Point{2700, 500}, Point{1400, 3600}})
            references.push_back({20, pixelsAt(at), at});
        const Scale scale(references);
        QVERIFY(scale.spread() > 0.1);
        QVERIFY(scale.misfit() < 1e-9);
        for (const Point at : {Point{1500, 1500}, Point{2900, 3900}, Point{0, 2000}})
            QVERIFY(std::abs(scale.diameter(at, pixelsAt(at) / 2) - 20) < 0.05);

        references.push_back({24, pixelsAt({1500, 1500}), Point{1500, 1500}});
        QVERIFY(Scale(references).misfit() > 0.1);
    }

    static void referencesInARowSayNothingAcrossIt()
    {
        const Scale scale(parseScaleReferences("1/100@0,0;1/106@500,4;1/110@1000,0"));
        QVERIFY(scale.pixelSize({0, 0}) > 1.09 * scale.pixelSize({1000, 0}));
        QVERIFY(std::abs(scale.pixelSize({500, 900}) / scale.pixelSize({500, 0}) - 1) < 0.001);
        QVERIFY(scale.pixelSize({-1e6, 0}) > 0);
    }

    static void refusesBadReferences()
    {
        for (const char* text : {"0", "-1", "1/0", "1/2/3", "1@2", "@1,2", "1@1,2@3,4", "0,5", "5 mm"})
            QVERIFY2(!errorOf([&] { parseScaleReferences(text); }).isEmpty(), text);
    }

    static void steadiesAStillDisc()
    {
        std::mt19937 random(1);
        std::normal_distribution noise(0.0, 0.05);
        Tracker tracker;
        double rawSquares = 0;
        double smoothedSquares = 0;
        for (int i = 0; i < 300; ++i) {
            const Circle seen{{100 + noise(random), 100 + noise(random)}, 30};
            const Track<Circle> track = tracker.update(resultAt(i, {seen})).circles.at(0);
            QCOMPARE(track.id, 1);
            QVERIFY(track.raw == seen);
            rawSquares += std::pow(distance(seen.centre, {100, 100}), 2);
            smoothedSquares += std::pow(distance(track.smoothed.centre, {100, 100}), 2);
        }
        QVERIFY(smoothedSquares < rawSquares / 3);
    }

    static void keepsUpAndBridgesAFewFrames()
    {
        Tracker tracker;
        for (int i = 0; i < 30; ++i) {
            const Circle truth{{10.0 * i, 100 + 0.05 * i * i}, 20};
            const bool isHidden = i >= 12 && i < 15;
            const Tracks tracks = tracker.update(isHidden ? resultAt(i, {}) : resultAt(i, {truth}));
            QCOMPARE(tracks.circles.size(), 1);
            QCOMPARE(tracks.circles[0].id, 1);
            QCOMPARE(tracks.circles[0].raw.has_value(), !isHidden);
            QCOMPARE(tracks.circles[0].trail.size(), i + 1);
            QVERIFY(distance(tracks.circles[0].smoothed.centre, truth.centre) < (isHidden ? 3 : 0.7));
        }
        for (int i = 30; i < 36; ++i) // a frame for every four sightings
            QCOMPARE(tracker.update(resultAt(i, {})).circles.size(), 1);
        QVERIFY(tracker.update(resultAt(36, {})).circles.empty());
    }

    static void concentricRingsNeverSwap()
    {
        std::mt19937 random(2);
        std::normal_distribution noise(0.0, 0.2);
        Tracker tracker;
        for (int i = 0; i < 200; ++i) {
            std::vector<Circle> rings;
            for (const int ring : {1, 2, 3}) {
                if (i % 7 != ring)
                    rings.push_back(
                        {{300 + 90 * std::sin(i / 15.0) + noise(random), 200}, 46 + 4 * ring + noise(random)});
            }
            if (i > 0)
                std::ranges::shuffle(rings, random);
            for (const Track<Circle>& track : tracker.update(resultAt(i, rings)).circles)
                QVERIFY(std::abs(track.smoothed.radius - (46 + 4 * track.id)) < 1);
        }
    }

    static void anOutlineMayJumpBetweenRims()
    {
        Tracker tracker;
        double last = 100;
        for (int i = 0; i < 20; ++i) {
            Result result = resultAt(i, {{{200, 200}, i % 5 == 4 ? 82.0 : 100.0}});
            result.params.circles.nested = Nested::Outer;
            const Tracks tracks = tracker.update(result);
            QCOMPARE(tracks.circles.size(), 1);
            QCOMPARE(tracks.circles[0].id, 1);
            QVERIFY(std::abs(tracks.circles[0].smoothed.radius / last - 1) < 0.05);
            last = tracks.circles[0].smoothed.radius;
        }
    }

    static void aLineKeepsItsIdentityThroughVertical()
    {
        Tracker tracker;
        for (int i = 0; i < 20; ++i) {
            const double degrees = std::fmod(175.25 + 0.5 * i, 180);
            const double theta = degrees * std::numbers::pi / 180;
            const Line line{200 * std::cos(theta) + 240 * std::sin(theta), degrees, 100};
            const Tracks tracks = tracker.update(resultAt(i, {}, {line}));
            QCOMPARE(tracks.lines.size(), 1);
            QCOMPARE(tracks.lines[0].id, 1);
            QVERIFY(std::abs(tracks.lines[0].smoothed.thetaDeg - degrees) < 0.05);
            QVERIFY(std::abs(tracks.lines[0].smoothed.rho - line.rho) < 0.3);
        }
    }

    static void aLongDropKeepsWhatStayedAndForgetsWhatLeft()
    {
        const Circle still{{100, 100}, 30};
        Tracker tracker;
        for (int i = 0; i < 10; ++i)
            tracker.update(resultAt(i, {still, {{300 + 5.0 * i, 300}, 20}}));
        const Tracks tracks = tracker.update(resultAt(500, {still}));
        QCOMPARE(tracks.circles.size(), 1);
        QCOMPARE(tracks.circles[0].id, 1);
    }

    static void whatASliderDropsIsNotBridged()
    {
        const Circle disc{{100, 100}, 30};
        Tracker tracker;
        for (int i = 0; i < 10; ++i)
            tracker.update(resultAt(i, {disc}));
        Result stricter = resultAt(9, {});
        stricter.params.circleSpace.radiusMin = 40;
        for (int repeat = 0; repeat < 2; ++repeat)
            QVERIFY(tracker.update(stricter).circles.empty());
        QCOMPARE(tracker.update(resultAt(9, {disc})).circles.at(0).id, 1);
        stricter.frame.index = 10;
        QVERIFY(tracker.update(stricter).circles.empty());
    }

    static void aRepeatedFrameReplacesItsResultAndASeekForgets()
    {
        const Circle disc{{100, 100}, 30};
        Tracker tracker;
        for (int i = 0; i < 5; ++i)
            tracker.update(resultAt(i, {disc}));
        for (int repeat = 0; repeat < 10; ++repeat)
            tracker.update(resultAt(5, {}));
        QCOMPARE(tracker.update(resultAt(5, {disc})).circles.at(0).id, 1);
        QCOMPARE(tracker.update(resultAt(2, {disc})).circles.at(0).id, 2);
    }
};

QTEST_GUILESS_MAIN(MeasureTest)
#include "measure_test.moc"
