#include "core/evidence/support.h"
#include "core/kind_tuning.h"
#include "core/labels.h"
#include "core/param_table.h"
#include "tests/support/pictures.h"

#include <QTest>

using namespace houghscope;

namespace {

constexpr Size frame{640, 480};
constexpr std::array values{200.0, 100.0, 60.0, 30.0, 20.0};

const Kind& testedKind()
{
    QFETCH_GLOBAL(const std::size_t, index);
    return *kinds().at(index);
}

Shape sampleOf(const Kind& kind)
{
    return kind.make(std::span(values).first(kind.geometry.size()));
}

} // namespace

class KindsTest : public QObject {
    Q_OBJECT

private slots:
    static void initTestCase_data()
    {
        QTest::addColumn<std::size_t>("index");
        for (const Kind* kind : kinds())
            QTest::newRow(std::string(kind->name).c_str()) << kind->index();
    }

    static void fieldsGiveBackWhatMadeTheShape()
    {
        const Shape shape = sampleOf(testedKind());
        QCOMPARE(&kindOf(shape), &testedKind());
        for (std::size_t i = 0; i < testedKind().geometry.size(); ++i)
            QCOMPARE(testedKind().geometry[i].read(shape), values.at(i));
    }

    static void findSwitchesItAlone()
    {
        Params params;
        paramSpec("find").set(params, testedKind().plural);
        QCOMPARE(params.find, KindSet().set(testedKind().index()));
        for (const ParamSpec& spec : testedKind().parameters())
            QCOMPARE(paramSpec(spec.key).group, testedKind().title);
    }

    static void edgesSupportItOnlyNearbyAndFacingIt()
    {
        const Shape shape = sampleOf(testedKind());
        const Curve outline = testedKind().outline(shape, frame).value_or(Curve());
        for (const double share : {0.1, 0.4, 0.9}) {
            const auto [position, normal] = pointOn(outline, share);
            QVERIFY(std::abs(distance(shape, position + 2 * normal) - 2) < 1e-6);
            const std::vector<EdgePoint> edges{
                {position + normal, -1 * normal},
                {position + 5 * normal, normal},
                {position, normalized(normal + 1.3 * testedKind().maxTurn * perpendicular(normal))}};
            const std::vector<EdgePoint> support = supportOf(shape, edges, {});
            QCOMPARE(support.size(), 1);
            QCOMPARE(support[0].position, edges[0].position);
        }
    }

    static void typingWhatAutoChoseChangesNothing()
    {
        Pipeline& pipeline = test::pipelineFor(KernelVariant::Cpu);
        Params params;
        params.find = KindSet().set(testedKind().index());
        for (const std::uint64_t seed : {1, 2, 3}) {
            const cv::Mat pixels = test::randomPicture({400, 300}, seed);
            const Frame picture = test::toFrame(pixels);
            params.of<Match>().templates = {{"part", StoredPicture(test::toFrame(pixels(cv::Rect(150, 100, 90, 90))))}};
            const Result chosen = pipeline.run(picture, params);
            QVERIFY(chosen.resolved != params);
            const Result typed = pipeline.run(picture, chosen.resolved);
            QVERIFY(!typed.kept.empty() || !typed.rejected.empty());
            QVERIFY(typed.kept == chosen.kept);
            QVERIFY(typed.rejected == chosen.rejected);
        }
    }

    static void aDrawingPassesThroughItsPoints()
    {
        const KindTuning& tuning = testedKind().tuning();
        const std::array<Point, 3> corners{{{120, 300}, {400, 180}, {230, 170}}};
        for (const bool isReversed : {false, true}) {
            std::vector<Point> points(corners.begin(), corners.begin() + tuning.drawing().pointCount);
            if (isReversed)
                std::swap(points[0], points[1]);
            const Shape drawn = tuning.drawnThrough(points);
            for (const Point point : points)
                QVERIFY(distance(drawn, point) < 0.5);
        }
    }

    static void aDetectionIsItsOwnExampleAndLabel()
    {
        const Shape shape = sampleOf(testedKind());
        QVERIFY(isSameShape(shape, shape, frame));
        const Example example = exampleOfDetection(shape, frame).value_or(Circle());
        Params params;
        params.find = KindSet().set(testedKind().index());
        QVERIFY(misfit(shape, exampleOf(parseLabels(formatLabels({example.drawn})).at(0).shape, params)) < 0.001);
    }
};

QTEST_GUILESS_MAIN(KindsTest)
#include "kinds_test.moc"
