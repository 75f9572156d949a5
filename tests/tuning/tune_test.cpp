#include "core/error.h"
#include "core/tuning/tune.h"
#include "tests/support/pictures.h"
#include "tests/support/scene.h"

#include <QTest>

#include <opencv2/imgproc.hpp>

using namespace houghscope;
using namespace houghscope::test;

namespace {

struct Disc {
    double radius = 0;
    double gray = 0;
    bool isWanted = false;
};

/// Two of each, on mid-grey.
Lesson discLesson(const std::vector<Disc>& discs, std::uint64_t seed)
{
    Scene scene({100 * static_cast<int>(discs.size()), 200}, 120, seed);
    Lesson lesson;
    lesson.isComplete = true;
    double x = 50;
    for (const Disc& disc : discs) {
        for (const double y : {50, 150}) {
            const Circle circle{scene.near({x, y}, 4), disc.radius};
            scene.disc(circle.centre, circle.radius, disc.gray);
            (disc.isWanted ? lesson.wanted : lesson.unwanted).emplace_back(circle);
        }
        x += 100;
    }
    scene.addNoise(2);
    lesson.frame = toFrame(scene.picture());
    return lesson;
}

/// Two slanted lines that are wanted, and stronger and weaker ones that are not.
Lesson laneLesson()
{
    Scene scene({400, 240}, 70, 5);
    const LineSpan left{{40, 230}, {170, 100}};
    const LineSpan right{{360, 230}, {230, 100}};
    for (const LineSpan& line : {left, right, LineSpan{{0, 60}, {400, 60}}, LineSpan{{150, 230}, {195, 185}}})
        scene.stroke(line.from, line.to, 3, 220);
    scene.addNoise(2);
    return {toFrame(scene.picture()), {left, right}, {}, true};
}

Pipeline& pipeline()
{
    return pipelineFor(KernelShape::Cpu);
}

bool findsJustTheWanted(const Lesson& lesson, const Params& params)
{
    const Result result = pipeline().run(lesson.frame, params);
    return result.lines.size() + result.segments.size() + result.circles.size() == lesson.wanted.size() &&
           std::ranges::all_of(lesson.wanted, [&](const Example& e) { return findExample(result, e).has_value(); });
}

const std::vector<Disc> mixed{{12, 220}, {20, 220, true}, {20, 30}, {30, 220}};

} // namespace

class TuneTest : public QObject {
    Q_OBJECT

private slots:
    static void findsRadiusRangeAndPolarityThatCarryOver()
    {
        const Tuning tuning = tune(pipeline(), {discLesson(mixed, 1)}, {});
        QCOMPARE(tuning.before, (Tally{2, 2, 6}));
        QCOMPARE(tuning.before.f1(), 0.4);
        QCOMPARE(tuning.after, (Tally{2, 2, 0}));
        QCOMPARE(tuning.params.circleSpace.polarity, Polarity::Bright);
        QVERIFY(findsJustTheWanted(discLesson(mixed, 2), tuning.params));
    }

    static void prefersTheMiddleOfTheRangeThatWorks()
    {
        const Params params = tune(pipeline(), {discLesson({{16, 220}, {24, 220, true}, {34, 220}}, 1)}, {}).params;
        QVERIFY(std::abs(params.circleSpace.radiusMin.value_or(0) - 20) <= 1);
        QVERIFY(std::abs(params.circleSpace.radiusMax.value_or(0) - 29) <= 1);
        QVERIFY(std::abs(params.circles.score.value_or(0) - 0.75) <= 0.06);
    }

    static void learnsFromSeveralFrames()
    {
        const std::vector lessons{discLesson({{10, 220}, {18, 220, true}}, 1),
                                  discLesson({{30, 30, true}, {42, 30}}, 2), discLesson({{7, 30}}, 3)};
        const Tuning tuning = tune(pipeline(), lessons, {});
        QCOMPARE(tuning.after, (Tally{4, 4, 0}));
        for (const Lesson& lesson : lessons)
            QVERIFY(findsJustTheWanted(lesson, tuning.params));
    }

    static void partsBoldFromFaintWithCanny()
    {
        const Lesson lesson = discLesson({{20, 230, true}, {20, 145}}, 1);
        const Tuning tuning = tune(pipeline(), {lesson}, {});
        QVERIFY(tuning.params.canny.high);
        QVERIFY(findsJustTheWanted(lesson, tuning.params));
    }

    static void findsTheChannel()
    {
        cv::Mat picture(160, 240, CV_8UC3, cv::Scalar(100, 151, 100));
        cv::circle(picture, {120, 80}, 40, cv::Scalar(100, 100, 200), cv::FILLED, cv::LINE_AA);
        const Lesson lesson{toFrame(picture), {Circle{{120, 80}, 40}}, {}, true};
        const Tuning tuning = tune(pipeline(), {lesson}, {});
        QCOMPARE(tuning.before.hits, 0);
        QVERIFY(findsJustTheWanted(lesson, tuning.params));
    }

    static void recoversFromABadStartAndKeepsTheRegions()
    {
        const Lesson lesson = discLesson(mixed, 1);
        const Params start = paramsFrom("--find lines --canny-low 2000 --canny-high 3000 --polarity dark --blur 31 "
                                        "--max-circles 1 --exclude rect:0,0,9,9 --pixel-size 2");
        const Tuning tuning = tune(pipeline(), {lesson}, start);
        QCOMPARE(tuning.before.f1(), 0.0);
        QVERIFY(findsJustTheWanted(lesson, tuning.params));
        QVERIFY(tuning.params.regions == start.regions && tuning.params.scale == start.scale);
    }

    static void tunesLines()
    {
        const Lesson lesson = laneLesson();
        const Tuning tuning = tune(pipeline(), {lesson}, paramsFrom("--line-votes 30"));
        QCOMPARE(tuning.before, (Tally{2, 2, 2}));
        QVERIFY(findsJustTheWanted(lesson, tuning.params));
    }

    static void tunesSegments()
    {
        Scene scene({300, 160}, 200, 6);
        for (int x = 30; x < 270; x += 40)
            scene.stroke({1.0 * x, 50}, {x + 30.0, 50}, 3, 30);
        scene.stroke({100, 110}, {180, 110}, 3, 30);
        const Lesson lesson{toFrame(scene.picture()), {Segment{{30, 50}, {260, 50}}}, {}, true};
        QVERIFY(findsJustTheWanted(lesson, tune(pipeline(), {lesson}, paramsFrom("--find segments")).params));
    }

    static void unmarkedDetectionsCountOnlyInACompleteLesson()
    {
        Lesson lesson = discLesson(mixed, 1);
        lesson.isComplete = false;
        lesson.wanted.resize(1);
        lesson.unwanted = {lesson.unwanted.at(2)};
        const Tuning tuning = tune(pipeline(), {lesson}, {});
        QCOMPARE(tuning.before, (Tally{1, 1, 1}));
        QCOMPARE(tuning.after, (Tally{1, 1, 0}));
        QVERIFY(tuning.params.find.lines);
    }

    static void moreLikeThisNeedsOneExample()
    {
        const Lesson discs = discLesson(mixed, 1);
        const Params round = paramsFrom("--find circles");
        QVERIFY(findsJustTheWanted(discs, moreLikeThis(pipeline(), discs.frame, discs.wanted[0], round).params));

        Lesson lanes = laneLesson();
        lanes.wanted.resize(1);
        const Params straight = paramsFrom("--find lines");
        QVERIFY(findsJustTheWanted(lanes, moreLikeThis(pipeline(), lanes.frame, lanes.wanted[0], straight).params));
    }

    static void keepsTheStartWhereNothingHelps()
    {
        Lesson lesson = discLesson({{20, 120, true}}, 1);
        std::vector<double> progress;
        const Tuning tuning = tune(pipeline(), {lesson}, {}, [&](double done) {
            progress.push_back(done);
            return true;
        });
        QVERIFY(tuning.params == Params{});
        QCOMPARE(tuning.after, (Tally{2, 0, 0}));
        QVERIFY(std::ranges::is_sorted(progress) && progress.back() > progress.front() && progress.back() <= 1);

        lesson.wanted.clear();
        QVERIFY_THROWS_EXCEPTION(ParamError, tune(pipeline(), {lesson}, {}));
    }

    static void cancellingKeepsTheBestSoFar()
    {
        const Lesson lesson = discLesson(mixed, 1);
        int calls = 0;
        const Tuning tuning = tune(pipeline(), {lesson}, {}, [&](double) { return ++calls < 3; });
        QVERIFY(tuning.isCancelled);
        QCOMPARE(calls, 3);
        QCOMPARE(tuning.after, (Tally{2, 2, 2}));
        QCOMPARE(pipeline().run(lesson.frame, tuning.params).circles.size(), 4U);
    }
};

QTEST_GUILESS_MAIN(TuneTest)
#include "tune_test.moc"
