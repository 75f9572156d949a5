#include "core/error.h"
#include "core/tuning.h"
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
LabelledFrame discFrame(const std::vector<Disc>& discs, std::uint64_t seed)
{
    Scene scene({100 * static_cast<int>(discs.size()), 200}, 120, seed);
    LabelledFrame labelled;
    labelled.isComplete = true;
    double x = 50;
    for (const Disc& disc : discs) {
        for (const double y : {50, 150}) {
            const Circle circle{scene.near({x, y}, 4), disc.radius};
            scene.disc(circle.centre, circle.radius, disc.gray);
            (disc.isWanted ? labelled.wanted : labelled.unwanted).emplace_back(circle);
        }
        x += 100;
    }
    scene.addNoise(2);
    labelled.frame = toFrame(scene.picture());
    return labelled;
}

/// Two slanted lines that are wanted, and stronger and weaker ones that are not.
LabelledFrame laneFrame()
{
    Scene scene({400, 240}, 70, 5);
    const Segment left{{40, 230}, {170, 100}};
    const Segment right{{360, 230}, {230, 100}};
    for (const Segment& line : {left, right, Segment{{0, 60}, {400, 60}}, Segment{{150, 230}, {195, 185}}})
        scene.stroke(line.from, line.to, 3, 220);
    scene.addNoise(2);
    return {toFrame(scene.picture()), {lineExample(left.from, left.to), lineExample(right.from, right.to)}, {}, true};
}

Pipeline& pipeline()
{
    return pipelineFor(KernelVariant::Cpu);
}

bool findsJustTheWanted(const LabelledFrame& labelled, const Params& params)
{
    const Result result = pipeline().run(labelled.frame, params);
    return result.shapes<Line>().size() + result.shapes<Segment>().size() + result.shapes<Circle>().size() ==
               labelled.wanted.size() &&
           std::ranges::all_of(labelled.wanted, [&](const Example& e) { return findExample(result, e).has_value(); });
}

const std::vector<Disc> mixed{{12, 220}, {20, 220, true}, {20, 30}, {30, 220}};

} // namespace

class TuneTest : public QObject {
    Q_OBJECT

private slots:
    static void findsRadiusRangeAndPolarityThatCarryOver()
    {
        const Tuning tuning = tune(pipeline(), {discFrame(mixed, 1)}, {});
        QCOMPARE(tuning.before, (MatchCounts{2, 2, 6}));
        QCOMPARE(tuning.before.f1(), 0.4);
        QCOMPARE(tuning.after, (MatchCounts{2, 2, 0}));
        QCOMPARE(tuning.params.of<Circle>().space.polarity, Polarity::Bright);
        QVERIFY(findsJustTheWanted(discFrame(mixed, 2), tuning.params));
    }

    static void prefersTheMiddleOfTheRangeThatWorks()
    {
        const Params params = tune(pipeline(), {discFrame({{16, 220}, {24, 220, true}, {34, 220}}, 1)}, {}).params;
        QVERIFY(std::abs(params.of<Circle>().space.radiusMin.value_or(0) - 20) <= 1);
        QVERIFY(std::abs(params.of<Circle>().space.radiusMax.value_or(0) - 29) <= 1);
        QVERIFY(std::abs(params.of<Circle>().score.value_or(0) - 0.625) <= 0.06);
    }

    static void learnsFromSeveralFrames()
    {
        const std::vector frames{discFrame({{10, 220}, {18, 220, true}}, 1), discFrame({{30, 30, true}, {42, 30}}, 2),
                                 discFrame({{7, 30}}, 3)};
        const Tuning tuning = tune(pipeline(), frames, {});
        QCOMPARE(tuning.after, (MatchCounts{4, 4, 0}));
        for (const LabelledFrame& labelled : frames)
            QVERIFY(findsJustTheWanted(labelled, tuning.params));
    }

    static void partsBoldFromFaintWithCanny()
    {
        const LabelledFrame labelled = discFrame({{20, 230, true}, {20, 145}}, 1);
        const Tuning tuning = tune(pipeline(), {labelled}, {});
        QVERIFY(tuning.params.canny.high);
        QVERIFY(findsJustTheWanted(labelled, tuning.params));
    }

    static void findsTheChannel()
    {
        cv::Mat picture(160, 240, CV_8UC3, cv::Scalar(100, 151, 100));
        cv::circle(picture, {120, 80}, 40, cv::Scalar(100, 100, 200), cv::FILLED, cv::LINE_AA);
        const LabelledFrame labelled{toFrame(picture), {Circle{{120, 80}, 40}}, {}, true};
        const Tuning tuning = tune(pipeline(), {labelled}, paramsFrom("--channel blue"));
        QCOMPARE(tuning.before.hits, 0);
        QVERIFY(findsJustTheWanted(labelled, tuning.params));
    }

    static void recoversFromABadStartAndKeepsTheRegions()
    {
        const LabelledFrame labelled = discFrame(mixed, 1);
        const Params start = paramsFrom("--find lines --canny-low 2000 --canny-high 3000 --polarity dark --blur 31 "
                                        "--max-circles 1 --exclude rect:0,0,9,9 --pixel-size 2");
        const Tuning tuning = tune(pipeline(), {labelled}, start);
        QCOMPARE(tuning.before.f1(), 0.0);
        QVERIFY(findsJustTheWanted(labelled, tuning.params));
        QVERIFY(tuning.params.regions == start.regions && tuning.params.scale == start.scale);
    }

    static void tunesLines()
    {
        const LabelledFrame labelled = laneFrame();
        const Tuning tuning = tune(pipeline(), {labelled}, paramsFrom("--line-votes 30"));
        QCOMPARE(tuning.before, (MatchCounts{2, 2, 2}));
        QVERIFY(findsJustTheWanted(labelled, tuning.params));
    }

    static void tunesSegments()
    {
        Scene scene({300, 160}, 200, 6);
        for (int x = 30; x < 270; x += 40)
            scene.stroke({1.0 * x, 50}, {x + 30.0, 50}, 3, 30);
        scene.stroke({100, 110}, {180, 110}, 3, 30);
        const LabelledFrame labelled{toFrame(scene.picture()), {Segment{{30, 50}, {260, 50}}}, {}, true};
        QVERIFY(findsJustTheWanted(labelled, tune(pipeline(), {labelled}, paramsFrom("--find segments")).params));
    }

    static void unmarkedDetectionsCountOnlyInACompleteFrame()
    {
        LabelledFrame labelled = discFrame(mixed, 1);
        labelled.isComplete = false;
        labelled.wanted = {labelled.wanted.front()};
        labelled.unwanted = {labelled.unwanted.at(2)};
        const Tuning tuning = tune(pipeline(), {labelled}, {});
        QCOMPARE(tuning.before, (MatchCounts{1, 1, 1}));
        QCOMPARE(tuning.after, (MatchCounts{1, 1, 0}));
        QVERIFY(tuning.params.find[kindIndex<Line>]);
    }

    static void moreLikeThisNeedsOneExample()
    {
        const LabelledFrame discs = discFrame(mixed, 1);
        const Params round = paramsFrom("--find circles");
        QVERIFY(findsJustTheWanted(discs, moreLikeThis(pipeline(), discs.frame, discs.wanted[0], round).params));

        LabelledFrame lanes = laneFrame();
        lanes.wanted = {lanes.wanted.front()};
        const Params straight = paramsFrom("--find lines");
        QVERIFY(findsJustTheWanted(lanes, moreLikeThis(pipeline(), lanes.frame, lanes.wanted[0], straight).params));
    }

    static void keepsTheStartWhereNothingHelps()
    {
        LabelledFrame labelled = discFrame({{20, 120, true}}, 1);
        std::vector<double> progress;
        const Tuning tuning = tune(pipeline(), {labelled}, {}, [&](double done) {
            progress.push_back(done);
            return true;
        });
        QVERIFY(tuning.params == Params{});
        QCOMPARE(tuning.after, (MatchCounts{2, 0, 0}));
        QVERIFY(std::ranges::is_sorted(progress) && progress.back() > progress.front() && progress.back() <= 1);

        labelled.wanted.clear();
        QVERIFY_THROWS_EXCEPTION(ParamError, tune(pipeline(), {labelled}, {}));
    }

    static void cancellingKeepsTheBestSoFar()
    {
        const LabelledFrame labelled = discFrame(mixed, 1);
        int calls = 0;
        const Tuning tuning = tune(pipeline(), {labelled}, {}, [&](double) { return ++calls < 3; });
        QVERIFY(tuning.isCancelled);
        QCOMPARE(calls, 3);
        QCOMPARE(tuning.after, (MatchCounts{2, 2, 2}));
        QCOMPARE(pipeline().run(labelled.frame, tuning.params).shapes<Circle>().size(), 4U);
    }
};

QTEST_GUILESS_MAIN(TuneTest)
#include "tune_test.moc"
