#include "core/analyzer.h"
#include "core/error.h"
#include "core/example.h"
#include "tests/support/pictures.h"
#include "tests/support/scene.h"

#include <QTest>

using namespace houghscope;
using namespace houghscope::test;

namespace {

/// Three discs of radius 20, 30 and 40 that move right.
Frame discsAt(int index)
{
    Scene scene({360, 160}, 60, 1);
    for (const double radius : {20, 30, 40})
        scene.disc({11 * radius - 170 + 2 * index, 80}, radius, 200);
    Frame frame = toFrame(scene.picture());
    frame.source = "discs";
    frame.index = index;
    return frame;
}

std::vector<Identity> identitiesOf(const Analysis& analysis)
{
    std::vector<Identity> ids(analysis.detections.size());
    std::ranges::transform(analysis.detections, ids.begin(), &Detection::id);
    std::ranges::sort(ids);
    return ids;
}

} // namespace

class AnalyzerTest : public QObject {
    Q_OBJECT

    Analyzer m_analyzer{deviceFor(KernelVariant::Cpu)};

private slots:
    void init() { m_analyzer.restart(); }

    void givesRealSizes()
    {
        const Analysis analysis = m_analyzer.run(discsAt(0), paramsFrom("--find circles --pixel-size 0.25"));
        QCOMPARE(analysis.detections.size(), 3);
        for (const Detection& detection : analysis.detections)
            QCOMPARE(detection.realSize.value_or(0), std::get<Circle>(detection.shape).radius / 2);
    }

    void aRemovalChangesNoNumberAndNoIdentity()
    {
        const Params params = paramsFrom("--find circles");
        const Analysis before = m_analyzer.run(discsAt(0), params);
        Circle nearly = std::get<Circle>(before.detections.at(0).shape);
        nearly.radius += 0.5;
        const Analysis after =
            m_analyzer.run(discsAt(0), params, {{{"discs", nearly}, {"other", before.detections.at(1).shape}}});
        QCOMPARE(after.removed.size(), 1);
        QCOMPARE(after.removed[0].detection.id, before.detections[0].id);
        QCOMPARE(after.detections.size(), 2);
        QCOMPARE(after.detections[0].id, before.detections[1].id);
        QCOMPARE(after.detections[0].number, 2);
        QCOMPARE(after.result.shapes<Circle>().size(), 3);
    }

    void anAddedShapeTakesANumberThatNoTrackHas()
    {
        const Params params = paramsFrom("--find circles --track on");
        const Shape first = m_analyzer.run(discsAt(0), params).detections.at(0).shape;
        const Circle drawn{{20, 20}, 9};
        const Corrections corrections{
            {{"discs", first}}, {{"discs", 0, drawn}, {"discs", 1, Circle{{60, 20}, 9}}, {"discs", 0, Line{5, 0}}}};
        const Analysis analysis = m_analyzer.run(discsAt(0), params, corrections);
        QCOMPARE(analysis.detections.size(), 3);
        QVERIFY(analysis.detections.back().isAdded && analysis.detections.back().shape == Shape(drawn));
        QCOMPARE(analysis.detections.back().number, 4);
    }

    void aRoughDrawingOfAnyKindSnapsToItsEdges()
    {
        const Result result = m_analyzer.run(discsAt(0), paramsFrom("--find circles")).result;
        const std::vector<EdgePoint> edges = m_analyzer.pipeline().edgePoints();
        const Circle truth{{270, 80}, 40};
        for (const Shape& drawn :
             {Shape(Circle{{274, 77}, 43}), kindOf(Ellipse()).make(std::array{272.0, 82.0, 45.0, 37.0, 30.0}),
              kindOf(Arc()).make(std::array{267.0, 82.0, 38.0, 200.0, 120.0})}) {
            const Example drawing(kindOf(drawn), drawn);
            const Curve outline = outlineOf(fittedToEdges(drawing, edges, result).value_or(drawing));
            for (const double share : {0.0, 0.3, 0.6, 0.9})
                QCOMPARE_LT(distance(truth, pointOn(outline, share).position), 0.3);
        }
        QVERIFY(!fittedToEdges(Circle{{100, 30}, 15}, edges, result));
    }

    void identitiesOutliveARepeatAndTheDevice()
    {
        const Params params = paramsFrom("--find circles --track on");
        const std::vector<Identity> first = identitiesOf(m_analyzer.run(discsAt(0), params));
        QCOMPARE(first.size(), 3);
        QCOMPARE(identitiesOf(m_analyzer.run(discsAt(0), params)), first);

        m_analyzer.setDevice(std::nullopt);
        QVERIFY_THROWS_EXCEPTION(DeviceError, m_analyzer.run(discsAt(1), params));
        m_analyzer.setDevice(deviceFor(KernelVariant::Cpu));
        const Analysis moved = m_analyzer.run(discsAt(1), params);
        QCOMPARE(identitiesOf(moved), first);
        QCOMPARE(moved.detections[0].track.value_or(Track()).trail.size(), 2);

        m_analyzer.restart();
        QCOMPARE(m_analyzer.run(discsAt(2), params).detections.at(0).track.value_or(Track()).trail.size(), 1);
    }
};

QTEST_GUILESS_MAIN(AnalyzerTest)
#include "analyzer_test.moc"
