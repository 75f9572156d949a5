#include "core/geometry.h"
#include "core/tracking/tracking.h"

#include <QTest>

#include <cmath>
#include <functional>
#include <numbers>
#include <random>

using namespace houghscope;

namespace {

/// A ball at a time in frames.
using Flight = std::function<Circle(double)>;

Result resultAt(int index, const std::vector<Shape>& shapes)
{
    Result result;
    result.frame.size = {640, 480};
    result.frame.index = index;
    for (const Shape& shape : shapes)
        result.kept.push_back({shape});
    return result;
}

const Circle& circleOf(const Detection& detection)
{
    return std::get<Circle>(detection.shape);
}

Track trackOf(const Detection& detection)
{
    return detection.track.value_or(Track());
}

} // namespace

class TrackingTest : public QObject {
    Q_OBJECT

private slots:
    static void steadiesAStillDisc()
    {
        std::mt19937 random(1);
        std::normal_distribution noise(0.0, 0.05);
        Tracker tracker;
        double rawSquares = 0;
        double smoothedSquares = 0;
        for (int i = 0; i < 300; ++i) {
            const Circle seen{{100 + noise(random), 100 + noise(random)}, 30};
            const Detection track = tracker.update(resultAt(i, {seen})).at(0);
            QCOMPARE(track.id.serial, 1);
            QVERIFY(trackOf(track).raw == Shape(seen));
            rawSquares += std::pow(distance(seen.centre, {100, 100}), 2);
            smoothedSquares += std::pow(distance(circleOf(track).centre, {100, 100}), 2);
        }
        QVERIFY(smoothedSquares < rawSquares / 3);
    }

    static void keepsUpAndBridgesAFewFrames()
    {
        Tracker tracker;
        for (int i = 0; i < 30; ++i) {
            const Circle truth{{10.0 * i, 100 + 0.05 * i * i}, 20};
            const bool isHidden = i >= 12 && i < 15;
            const std::vector<Detection> tracks = tracker.update(isHidden ? resultAt(i, {}) : resultAt(i, {truth}));
            QCOMPARE(tracks.size(), 1);
            QCOMPARE(tracks[0].id.serial, 1);
            QCOMPARE(trackOf(tracks[0]).raw.has_value(), !isHidden);
            QCOMPARE(trackOf(tracks[0]).trail.size(), i + 1);
            QVERIFY(distance(circleOf(tracks[0]).centre, truth.centre) < (isHidden ? 3 : 0.7));
        }
        for (int i = 30; i < 36; ++i) // a frame for every four sightings
            QCOMPARE(tracker.update(resultAt(i, {})).size(), 1);
        QVERIFY(tracker.update(resultAt(36, {})).empty());
    }

    static void followsABall_data()
    {
        QTest::addColumn<Flight>("flight");
        const auto row = [](const char* name, const Flight& flight) { QTest::newRow(name) << flight; };
        row("a fast start", [](double t) { return Circle{{20 + 40 * t, 400 - 30 * t + 1.6 * t * t}, 8}; });
        row("a bounce", [](double t) { return Circle{{40 + 5 * t, 470 - 35 * std::abs(t - 7.4)}, 9}; });
        row("a blow", [](double t) { return Circle{{100 + 30 * std::max(0.0, t - 9), 200}, 11}; });
        row("an approach", [](double t) { return Circle{{320, 240}, 20 * std::pow(1.15, t)}; });
        row("a retreat", [](double t) { return Circle{{320, 240}, 150 * std::pow(0.88, t)}; });
    }

    static void followsABall()
    {
        QFETCH(const Flight, flight);
        // Without time stamps, with them, in slow motion, and by them alone.
        for (const auto& [interval, hasIndex] : {std::pair{0.0, true}, {0.04, true}, {0.001, true}, {2.0, false}}) {
            for (const Nested nested : {Nested::All, Nested::Outer}) {
                Tracker tracker;
                for (int i = 0; i < 15; ++i) {
                    Result result = resultAt(hasIndex ? i : 0, {flight(i)});
                    result.frame.timeSeconds = i * interval;
                    result.params.of<Circle>().nested = nested;
                    const std::vector<Detection> tracks = tracker.update(result);
                    QCOMPARE(tracks.size(), 1);
                    QCOMPARE(tracks[0].id.serial, 1);
                    QVERIFY(distance(circleOf(tracks[0]).centre, flight(i).centre) <= 0.35);
                    QVERIFY(std::abs(circleOf(tracks[0]).radius - flight(i).radius) <= 0.35);
                }
            }
        }
    }

    static void goesByTimeWhereFramesWereDroppedUncounted()
    {
        // After a gap of four frames, each part of the row is just where the next one was.
        Tracker tracker;
        int index = 0;
        for (const int tick : {0, 1, 2, 3, 7, 8, 13, 14, 15, 19}) {
            std::vector<Shape> row;
            for (const int part : {1, 2, 3})
                row.emplace_back(Circle{{48.0 * part + 12 * tick, 100}, 9});
            Result result = resultAt(index++, row);
            result.frame.timeSeconds = tick / 30.0;
            const std::vector<Detection> tracks = tracker.update(result);
            QCOMPARE(tracks.size(), 3);
            for (const Detection& track : tracks)
                QVERIFY(std::abs(circleOf(track).centre.x - (48 * track.id.serial + 12 * tick)) < 0.01);
        }
    }

    static void whatLeavesIsGoneAndWhatComesElsewhereIsNew()
    {
        Tracker tracker;
        for (int i = 0; i < 6; ++i)
            tracker.update(resultAt(i, {Circle{{500 + 26.0 * i, 100}, 10}}));
        const std::vector<Detection> tracks = tracker.update(resultAt(6, {Circle{{10, 100}, 10}}));
        QCOMPARE(tracks.size(), 1);
        QCOMPARE(tracks[0].id.serial, 2);
    }

    static void concentricRingsNeverSwap()
    {
        std::mt19937 random(2);
        std::normal_distribution noise(0.0, 0.2);
        Tracker tracker;
        for (int i = 0; i < 200; ++i) {
            std::vector<Shape> rings;
            for (const int ring : {1, 2, 3}) {
                if (i % 7 != ring)
                    rings.emplace_back(
                        Circle{{300 + 90 * std::sin(i / 15.0) + noise(random), 200}, 46 + 4 * ring + noise(random)});
            }
            if (i > 0)
                std::ranges::shuffle(rings, random);
            for (const Detection& track : tracker.update(resultAt(i, rings)))
                QVERIFY(std::abs(circleOf(track).radius - (46 + 4 * track.id.serial)) < 1);
        }
    }

    static void anOutlineMayJumpBetweenRims()
    {
        Tracker tracker;
        for (int i = 0; i < 20; ++i) {
            Result result = resultAt(i, {Circle{{200, 200}, i % 5 == 4 || i == 0 ? 82.0 : 100.0}});
            result.params.of<Circle>().nested = Nested::Outer;
            const std::vector<Detection> tracks = tracker.update(result);
            QCOMPARE(tracks.size(), 1);
            QCOMPARE(tracks[0].id.serial, 1);
            QVERIFY(std::abs(circleOf(tracks[0]).radius - (i == 0 ? 82 : 100)) < 0.35);
        }
    }

    static void aLineKeepsItsIdentityThroughVertical()
    {
        Tracker tracker;
        for (int i = 0; i < 20; ++i) {
            const double degrees = std::fmod(175.25 + 0.5 * i, 180);
            const double theta = degrees * std::numbers::pi / 180;
            const Line line{200 * std::cos(theta) + 240 * std::sin(theta), degrees, 100};
            const std::vector<Detection> tracks = tracker.update(resultAt(i, {line}));
            QCOMPARE(tracks.size(), 1);
            QCOMPARE(tracks[0].id.serial, 1);
            QVERIFY(std::abs(std::get<Line>(tracks[0].shape).thetaDeg - degrees) < 0.05);
            QVERIFY(std::abs(std::get<Line>(tracks[0].shape).rho - line.rho) < 0.3);
        }
    }

    static void aLongDropKeepsWhatStayedAndForgetsWhatLeft()
    {
        const Circle still{{100, 100}, 30};
        Tracker tracker;
        for (int i = 0; i < 10; ++i)
            tracker.update(resultAt(i, {still, Circle{{300 + 5.0 * i, 300}, 20}}));
        const std::vector<Detection> tracks = tracker.update(resultAt(500, {still}));
        QCOMPARE(tracks.size(), 1);
        QCOMPARE(tracks[0].id.serial, 1);
    }

    static void whatASliderDropsIsNotBridged()
    {
        const Circle disc{{100, 100}, 30};
        Tracker tracker;
        for (int i = 0; i < 10; ++i)
            tracker.update(resultAt(i, {disc}));
        Result stricter = resultAt(9, {});
        stricter.params.of<Circle>().space.radiusMin = 40;
        for (int repeat = 0; repeat < 2; ++repeat)
            QVERIFY(tracker.update(stricter).empty());
        QCOMPARE(tracker.update(resultAt(9, {disc})).at(0).id.serial, 1);
        stricter.frame.index = 10;
        QVERIFY(tracker.update(stricter).empty());
    }

    static void editsOnOneFrameKeepItsNumbers()
    {
        Tracker tracker;
        const Circle small{{100, 100}, 10};
        const Circle large{{300, 200}, 40};
        tracker.update(resultAt(0, {small, large}));
        const std::vector<Detection> again = tracker.update(resultAt(0, {large, Circle{{500, 400}, 20}, small}));
        QCOMPARE(again.size(), 3U);
        QCOMPARE(again[0].id.serial, 2);
        QCOMPARE(again[1].id.serial, 3);
        QCOMPARE(again[2].id.serial, 1);
    }

    static void aRepeatedFrameReplacesItsResultAndASeekForgets()
    {
        const Circle disc{{100, 100}, 30};
        Tracker tracker;
        for (int i = 0; i < 5; ++i)
            tracker.update(resultAt(i, {disc}));
        for (int repeat = 0; repeat < 10; ++repeat)
            tracker.update(resultAt(5, {}));
        QCOMPARE(tracker.update(resultAt(5, {disc})).at(0).id.serial, 1);
        QCOMPARE(tracker.update(resultAt(2, {disc})).at(0).id.serial, 2);
    }
};

QTEST_GUILESS_MAIN(TrackingTest)
#include "tracking_test.moc"
