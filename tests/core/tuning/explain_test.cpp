#include "core/error.h"
#include "core/tuning.h"
#include "tests/support/pictures.h"
#include "tests/support/scene.h"

#include <QRegularExpression>
#include <QTest>

#include <opencv2/imgproc.hpp>

using namespace houghscope;
using namespace houghscope::test;

namespace {

using Verdict = Explanation::Verdict;

// Each is drawn a little off, as a hand would.
const Circle large{{91, 89}, 63};
const Circle pupil{{90, 91}, 20};
const Circle small{{201, 50}, 14};
const Circle faint{{291, 60}, 29};
const Circle half{{250, 171}, 40};
const Example level = lineExample({20, 61}, {340, 60});
const Example neighbour = lineExample({100, 79}, {260, 81});
const Example slanted = lineExample({60, 130}, {160, 231});
const Segment stub{{250, 150}, {280, 150}};
const Segment dashed{{200, 210}, {340, 210}};

Frame circles()
{
    Scene scene({360, 240}, 110, 1);
    scene.disc({90, 90}, 64, 220);
    scene.disc({90, 90}, 20, 30);
    scene.disc({200, 50}, 14, 30);
    scene.disc({290, 60}, 30, 135);
    scene.disc({250, 170}, 40, 220);
    scene.stroke({195, 195}, {305, 195}, 70, 110);
    scene.addNoise(1);
    return toFrame(scene.picture());
}

Frame lines()
{
    Scene scene({360, 240}, 200, 2);
    scene.stroke({10, 60}, {350, 60}, 3, 30);
    scene.stroke({100, 80}, {260, 80}, 3, 30);
    scene.stroke({60, 130}, {160, 230}, 3, 170);
    scene.stroke(stub.from, stub.to, 3, 30);
    for (int x = 200; x < 340; x += 30)
        scene.stroke({1.0 * x, 210}, {x + 20.0, 210}, 3, 30);
    scene.addNoise(1);
    return toFrame(scene.picture());
}

Frame band()
{
    Scene scene({240, 160}, 200, 3);
    scene.stroke({0, 80}, {240, 80}, 18, 30);
    return toFrame(scene.picture());
}

/// A red disc on green of the same grey level.
Frame colours()
{
    cv::Mat picture(160, 240, CV_8UC3, cv::Scalar(100, 151, 100));
    cv::circle(picture, {120, 80}, 40, cv::Scalar(100, 100, 200), cv::FILLED, cv::LINE_AA);
    return toFrame(picture);
}

Frame noisy()
{
    Scene scene({240, 160}, 110, 4);
    scene.disc({120, 80}, 12, 150);
    scene.addNoise(28);
    return toFrame(scene.picture());
}

/// A third of a small disc, which might be anything.
Frame cap()
{
    Scene scene({160, 120}, 110, 5);
    scene.disc({80, 60}, 12, 200);
    scene.stroke({40, 78}, {120, 78}, 40, 110);
    return toFrame(scene.picture());
}

/// A stroke that fades in its middle.
Frame fading()
{
    cv::Mat1b picture(160, 360, 200);
    for (int x = 30; x < 330; ++x)
        picture(cv::Rect(x, 79, 1, 3)) =
            cv::saturate_cast<uchar>(std::clamp(380 - 4.67 * std::abs(x - 180), 30.0, 170.0));
    return toFrame(picture);
}

/// A thin ring that blur wipes out, and a wide one.
Frame rings()
{
    Scene scene({360, 160}, 110, 6);
    scene.ring({80, 80}, 40, 1, 118);
    scene.ring({260, 80}, 44, 16, 220);
    return toFrame(scene.picture());
}

/// A disc whose grey level, and that around it, is so rare that global equalisation makes them one.
Frame highlight()
{
    Scene scene({480, 360}, 150, 8);
    scene.shade(0);
    scene.disc({240, 180}, 14, 200);
    scene.disc({240, 180}, 7, 250);
    return toFrame(scene.picture());
}

/// A faint disc in a bold socket that is only just larger.
Frame socket()
{
    Scene scene({240, 160}, 250, 9);
    scene.disc({120, 80}, 10.5, 110);
    scene.disc({120, 80}, 6, 60);
    return toFrame(scene.picture());
}

/// A slightly oval disc in a clearing, with as many edges on any ring among the stripes as on its own.
Frame clearing()
{
    Scene scene({240, 160}, 110, 3);
    scene.oval({120, 80}, 4, 0.9, 30, 200);
    const cv::Mat bare = scene.picture();
    cv::Mat1b picture(bare.size());
    for (int y = 0; y < picture.rows; ++y)
        picture.row(y) = y / 3 % 2 == 0 ? 80 : 140;
    cv::Mat1b clear = cv::Mat1b::zeros(picture.size());
    cv::circle(clear, {120, 80}, 10, 255, cv::FILLED);
    bare.copyTo(picture, clear);
    return toFrame(picture);
}

Pipeline& pipeline()
{
    return pipelineFor(KernelVariant::Cpu);
}

struct Case {
    Frame (*picture)() = nullptr;
    Example shape;
    std::string flags;
    QString keys;
    QString reason; ///< A pattern for the first.
};

} // namespace

class ExplainTest : public QObject {
    Q_OBJECT

private slots:
    static void namesTheCauseAndItsChangeFindsTheShape_data()
    {
        QTest::addColumn<Case>("loss");
        const auto row = [](const Case& loss) { QTest::newRow(loss.flags.c_str()) << loss; };
        row({circles, large, "--find lines", "find", "find lines leaves"});
        row({circles, large, "--radius-max 50", "radius-max", "^radius 64 is above radius-max 50$"});
        row({circles, small, "--radius-min 30", "radius-min", "^radius 14 is below radius-min 30$"});
        row({circles, small, "--polarity bright", "polarity", "not brighter"});
        row({circles, pupil, "--nested outer", "nested", "nested outer keeps"});
        row({circles, half, "--circle-score 0.9", "circle-score", R"(^score 0\.[34]\d? is below circle-score 0\.9$)"});
        row({cap, Circle{{80, 60}, 12}, "--significance auto", "significance", R"(is below significance 1 \(auto\)$)"});
        row({circles, faint, "--canny-low 100 --canny-high 200", "canny-high", R"(about \d\d is not above .* 200)"});
        row({circles, small, "--region rect:0,0,170,170", "region", "^it reaches outside the regions: 0 edge"});
        row({circles, small, "--exclude rect:0,200,9,209;rect:170,20,230,80", "exclude", "covers it: 0 edge"});
        row({circles, large, "--edges input", "edges", "edges input takes"});
        row({colours, Circle{{120, 80}, 40}, "--channel blue", "channel", "too little contrast"});
        row({noisy, Circle{{120, 80}, 12}, "--blur 1", "blur", "ragged with noise"});
        row({circles, small, "--radius-min 30 --polarity bright", "radius-min polarity", "below radius-min"});
        row({circles, faint, "--radius-max 20 --polarity dark --canny-low 100 --canny-high 200",
             "radius-max polarity canny-high", "above radius-max"});
        row({circles, large, "--polarity dark", "polarity", "not darker"});
        row({fading, Segment{{30, 80}, {330, 80}}, "--find segments --canny-low 150 --canny-high 150", "canny-low",
             "parts of it fade below canny-low 150"});
        row({rings, Circle{{80, 80}, 40}, "--blur 31", "blur", "smooths it away"});
        row({highlight, Circle{{240, 180}, 7}, "--equalize global", "equalize", "too faint beside the rest"});
        row({socket, Circle{{120, 80}, 6}, "--blur 1 --aperture 7", "aperture", "aperture 7 does not suit it"});
        row({clearing, Circle{{120, 80}, 4}, "--circle-method classic", "circle-method", "gives its centre no peak"});
        row({rings, Circle{{260, 80}, 44}, "--stroke-width 4", "stroke-width", "farther apart than stroke-width 4"});
        row({rings, Circle{{260, 80}, 36}, "--stroke-width 20", "stroke-width", "one side of a stroke"});

        row({lines, level, "--find circles", "find", "find circles leaves"});
        row({lines, neighbour, "--line-votes 250", "line-votes", R"(^its 1\d\d votes are not above line-votes 250$)"});
        row({lines, neighbour, "--max-lines 1", "max-lines", "number 2 by strength, beyond max-lines 1"});
        row({lines, neighbour, "--line-distance 30", "line-distance", "stronger line 20 px away"});
        row({lines, slanted, "--angles 80:100", "angles", "^theta 135 is outside angles 80:100$"});
        row({lines, slanted, "--theta-max 100", "theta-max", "^theta 135 is above theta-max 100$"});
        row({lines, level, "--theta-min 110", "theta-min", "^theta 90 is below theta-min 110$"});
        row({lines, slanted, "--theta-step 30", "theta-step", "theta-step 30 spreads"});
        row({lines, neighbour, "--rho-step 50", "rho-step", "gives it no peak of its own"});
        row({band, lineExample({20, 80}, {220, 80}), "--line-refine off --stroke-width 24", "line-refine",
             "neither fits lines nor centres them"});
        row({lines, slanted, "--canny-low 150 --canny-high 200", "canny-high", "not above canny-high 200"});
        row({lines, slanted, "--region rect:0,0,359,100", "region", "outside the regions"});
        row({band, lineExample({20, 80}, {220, 80}), "--stroke-width auto", "stroke-width", "farther apart than"});
        row({band, lineExample({20, 71}, {220, 71}), "--stroke-width 24", "stroke-width", "one side of a stroke"});

        row({lines, stub, "--find segments --segment-length 60", "segment-length", "is below segment-length 60"});
        row({lines, stub, "--find segments --max-segments 2", "max-segments", "beyond max-segments 2"});
        row({lines, stub, "--find segments --segment-length 8 --angles 30:60", "angles",
             "^theta 90 is outside angles 30:60$"});
        row({band, Segment{{20, 80}, {220, 80}}, "--find segments", "stroke-width", "farther apart than"});
        row({lines, dashed, "--find segments --segment-length 8", "segment-gap", "longer than segment-gap 2"});
    }

    static void namesTheCauseAndItsChangeFindsTheShape()
    {
        QFETCH(const Case, loss);
        const Frame frame = loss.picture();
        const Params params = paramsFrom(loss.flags);
        QVERIFY(!findExample(pipeline().run(frame, params), loss.shape));

        const Explanation answer = explain(pipeline(), frame, params, loss.shape);
        QCOMPARE(answer.verdict, Verdict::Fixable);
        QStringList keys;
        for (const Cause& cause : answer.causes)
            keys << QString::fromStdString(std::string(cause.key));
        QCOMPARE(keys.join(' '), loss.keys);
        const QString reason = QString::fromStdString(answer.causes.front().reason);
        QVERIFY2(reason.contains(QRegularExpression(loss.reason)), qPrintable(reason));
        QVERIFY(findExample(pipeline().run(frame, changed(params, answer.changes)), loss.shape));
    }

    static void namesWhatDropsTheMinSureCircle()
    {
        const std::vector<Circle> all = pipeline().run(circles(), paramsFrom("--circle-score 0.3")).shapes<Circle>();
        QCOMPARE(all.size(), 5U);
        for (const auto& [key, value, reason] : {std::tuple{"max-circles", "4", "number 5 by strength"},
                                                 {"circle-distance", "400", "px away, within circle-distance 400"}}) {
            const Params params = changed(paramsFrom("--circle-score 0.3"), {{key, value}});
            const Explanation answer = explain(pipeline(), circles(), params, all.back());
            QCOMPARE(answer.causes.size(), 1U);
            QVERIFY(answer.causes.front().key == key);
            QVERIFY(QString::fromStdString(answer.causes.front().reason).contains(reason));
            QVERIFY(findExample(pipeline().run(circles(), changed(params, answer.changes)), all.back()));
        }
    }

    static void liftsOnlyTheExclusionInTheWay()
    {
        const Params params = paramsFrom("--exclude rect:0,200,9,209;rect:170,20,230,80");
        QVERIFY((explain(pipeline(), circles(), params, small).changes == Changes{{"exclude", "rect:0,200,9,209"}}));
    }

    static void blamesNothingForALooseDrawing()
    {
        // The radii cross the limit of the tolerance.
        int cured = 0;
        for (int step = 0; step <= 5; ++step) {
            const Circle loose{{200, 50}, 17.1 + 0.04 * step};
            const Explanation answer = explain(pipeline(), circles(), paramsFrom("--radius-min 30"), loose);
            if (answer.verdict == Verdict::Fixable) {
                QCOMPARE(answer.causes.size(), 1U);
                ++cured;
            }
        }
        QVERIFY(cured > 0);
    }

    static void judgesADrawingByItsPartInView()
    {
        Scene scene({360, 240}, 110, 1);
        const Ellipse cut{{320, 120}, 120, 70, 0};
        scene.ellipse(cut, 220);
        const Frame frame = toFrame(scene.picture());
        const Ellipse tooLong{{360, 120}, 160, 76, 0};
        QVERIFY(misfit(cut, tooLong) > 1);
        QCOMPARE(explain(pipeline(), frame, paramsFrom("--find ellipses"), tooLong).verdict, Verdict::Found);
        QVERIFY(!findExample(pipeline().run(frame, paramsFrom("--find ellipses")), Ellipse{{360, 120}, 160, 105, 0}));
    }

    static void saysWhenAShapeIsNotMissed()
    {
        const Explanation answer = explain(pipeline(), circles(), {}, large);
        QCOMPARE(answer.verdict, Verdict::Found);
        QVERIFY(answer.changes.empty());
        QCOMPARE(answer.detection, "a circle at (90, 90) with radius 64 and score 1");
    }

    static void offersNoChangeWhereThereIsNothing()
    {
        for (const Example& shape : {Example(Circle{{60, 200}, 25}), lineExample({10, 225}, {180, 180})}) {
            const Explanation answer = explain(pipeline(), circles(), {}, shape);
            QCOMPARE(answer.verdict, Verdict::OutOfReach);
            QVERIFY(answer.changes.empty());
            QCOMPARE(answer.causes.at(0).stage, "edges");
        }
    }

    static void saysWhichPartOfTheOutlineIsMissing()
    {
        const Explanation answer = explain(pipeline(), circles(), paramsFrom("--circle-score 0.9"), half);
        QVERIFY(QString::fromStdString(answer.gaps.sentence)
                    .contains(
                        QRegularExpression(R"(^No edge runs along [56]\d% of its outline, mostly at its bottom\.$)")));
        QCOMPARE(answer.gaps.polylines.size(), 1U);
        QVERIFY(std::ranges::all_of(answer.gaps.polylines.front(), [](Point point) { return point.y > 150; }));
        QVERIFY(explain(pipeline(), circles(), paramsFrom("--radius-max 50"), large).gaps.polylines.empty());
    }

    static void canBeCancelled()
    {
        int calls = 0;
        const auto keepGoing = [&](double) { return ++calls < 3; };
        QCOMPARE(explain(pipeline(), circles(), {}, Circle{{60, 200}, 25}, keepGoing).verdict, Verdict::Cancelled);
        QCOMPARE(calls, 3);
    }

    static void refusesShapesOutsideOrWithoutSize()
    {
        for (const Example& shape :
             {Example(Circle{{900, 50}, 20}), Example(Circle{{50, 50}, 0}), lineExample({5, 5}, {5, 5})})
            QVERIFY_THROWS_EXCEPTION(ParamError, explain(pipeline(), circles(), {}, shape));
    }
};

QTEST_GUILESS_MAIN(ExplainTest)
#include "explain_test.moc"
