#include "core/analyzer.h"
#include "core/geometry.h"
#include "core/labels.h"
#include "core/shapes/arc/kind.h"
#include "core/tuning.h"
#include "tests/core/shapes/seeded.h"

#include <set>

using namespace houghscope;
using namespace houghscope::test;

namespace {

constexpr double dark = 40;
constexpr double bright = 200;

using Shapes = std::vector<Shape>;

/// Whether each shape is found once, as its own kind, with its outline within the tolerance, and nothing else is.
bool finds(const Scene& scene, const std::string& flags, const Shapes& wanted, double tolerance)
{
    const Result result = detect(scene.picture(), flags);
    bool isRight = result.kept.size() == wanted.size();
    for (const Shape& shape : wanted) {
        // An arc's ends are held less tightly than its course.
        const double margin = std::holds_alternative<Arc>(shape) ? 0.15 : 0;
        const Curve outline = outlineOf({kindOf(shape), shape});
        double minimum = 1e9;
        for (const Candidate& found : shapesOf(result, kindOf(shape))) {
            double worst = 0;
            for (int i = 0; i <= 32; ++i) {
                const Point point = pointOn(outline, std::lerp(margin, 1 - margin, i / 32.0)).position;
                worst = std::max(worst, distance(found.shape, point));
            }
            minimum = std::min(minimum, worst);
        }
        if (minimum > tolerance)
            qWarning("one %s is %.3f px off", std::string(kindOf(shape).name).c_str(), minimum);
        isRight = isRight && minimum <= tolerance;
    }
    if (!isRight)
        qWarning("found %zu of %zu", result.kept.size(), wanted.size());
    return isRight;
}

Ellipse addEllipse(Scene& scene, Point near, double a, double ratio, double gray = bright, double width = 0)
{
    const Ellipse ellipse{scene.near(near, 1), a, a * ratio, scene.random(0, 180)};
    scene.ellipse(ellipse, gray, width);
    return ellipse;
}

Shapes addRoundedPlate(Scene& scene, double radius)
{
    const Point centre = scene.near({150, 150}, 2);
    const Point halfSize{110, 75};
    const double angle = scene.random(0, 90);
    scene.roundedBox(centre, halfSize, radius, angle, bright);
    Shapes corners;
    for (int i = 0; i < 4; ++i) {
        const Point along = unitVector(angle + 90 * i);
        const Point tolerance = (i % 2 == 0 ? halfSize : Point{halfSize.y, halfSize.x}) - Point{radius, radius};
        corners.emplace_back(
            Arc{centre + tolerance.x * along + tolerance.y * perpendicular(along), radius, angle + 90 * i, 90});
    }
    return corners;
}

Pipeline& testedPipeline()
{
    QFETCH_GLOBAL(const KernelVariant, variant);
    return pipelineFor(variant);
}

} // namespace

class CurvesTest : public QObject {
    Q_OBJECT

private slots:
    static void initTestCase_data() { addSeeds(); }

    static void cleanEllipsesAreWithinATenthOfAPixel()
    {
        Scene scene = seededScene({600, 150}, dark);
        Shapes wanted;
        for (int i = 0; i < 4; ++i)
            wanted.emplace_back(addEllipse(scene, {75.0 + 150 * i, 75}, scene.random(40, 65), 0.4 + 0.19 * i));
        QVERIFY(finds(scene, "--find ellipses", wanted, 0.1));
    }

    static void findsSmallSlenderAndHugeOnes()
    {
        Scene scene = seededScene({400, 220}, dark);
        const Shapes wanted{addEllipse(scene, {110, 110}, 90, 0.15), addEllipse(scene, {260, 60}, 6, 0.7),
                            addEllipse(scene, {320, 150}, 12, 0.5)};
        QVERIFY(finds(scene, "--find ellipses", wanted, 0.6));

        Scene cut = seededScene({400, 300}, dark);
        const Ellipse huge{cut.near({200, 150}, 3), 230, 120, 10};
        cut.ellipse(huge, bright);
        QVERIFY(finds(cut, "--find ellipses", {huge}, 0.5));
    }

    static void findsHiddenConcentricAndDrawnOnes()
    {
        Scene scene = seededScene({600, 200}, dark);
        const Ellipse hidden = addEllipse(scene, {100, 100}, 80, 0.6);
        scene.stroke({90, -20}, {110, 220}, 24, 120);
        const Ellipse outer = addEllipse(scene, {300, 100}, 85, 0.6);
        const Ellipse inner{outer.centre, 60, 36, outer.angleDeg};
        scene.ellipse(inner, dark);
        const Ellipse drawn = addEllipse(scene, {500, 100}, 80, 0.5, bright, 2);
        scene.addNoise(3);
        QVERIFY(finds(scene, "--find ellipses", {hidden, outer, inner, drawn}, 0.4));
    }

    static void boxesAndNoiseAreNoEllipses()
    {
        Scene scene = seededScene({400, 200}, 100);
        scene.roundedBox({100, 100}, {45, 22}, 6, scene.random(0, 180), bright);
        scene.polygon({300, 100}, 60, 5, scene.random(0, 72), dark);
        scene.addNoise(10);
        QVERIFY(finds(scene, "--find ellipses", {}, 0));
    }

    static void grainThatOverflowsTheListsHidesNothing()
    {
        Scene scene = seededScene({400, 300}, 90);
        const Ellipse wanted = addEllipse(scene, {200, 150}, 90, 0.6, 190);
        scene.addTexture({0, 0, 400, 300}, 20);
        QVERIFY(finds(scene, "--find ellipses --blur 1 --canny-low 1 --canny-high 2", {wanted}, 1.5));
    }

    static void errorsAreOfTheRealScattersSize()
    {
        Scene scene = seededScene({800, 480}, 90);
        std::vector<Ellipse> wanted;
        for (int y = 40; y < 480; y += 80) {
            for (int x = 40; x < 800; x += 80)
                wanted.push_back(addEllipse(scene, {1.0 * x, 1.0 * y}, 30, 0.7, 150));
        }
        scene.addNoise(8);
        const Result result = detect(scene.picture(), "--find ellipses");
        QCOMPARE(result.kept.size(), wanted.size());
        double scatter = 0;
        double stated = 0;
        for (const Candidate& found : result.kept) {
            const auto& ellipse = std::get<Ellipse>(found.shape);
            scatter += std::pow(ellipse.a - 30, 2) + std::pow(ellipse.b - 21, 2);
            stated += std::pow(ellipse.aError, 2) + std::pow(ellipse.bError, 2);
        }
        const double ratio = std::sqrt(stated / scatter);
        QVERIFY2(ratio > 0.6 && ratio < 1.5, qPrintable(QString::number(ratio)));
    }

    static void aPlateHasFourCorners()
    {
        for (const double radius : {10.0, 20.0, 50.0}) {
            Scene scene = seededScene({300, 300}, dark);
            const Shapes corners = addRoundedPlate(scene, radius);
            QVERIFY(finds(scene, "--find arcs", corners, 0.3));
            for (const Candidate& found : detect(scene.picture(), "--find arcs").kept)
                QVERIFY(radius * toRadians(std::abs(std::get<Arc>(found.shape).sweepDeg - 90)) < 6);
        }
    }

    static void cornersMeetTheirSides()
    {
        Scene scene = seededScene({300, 300}, dark);
        const double radius = scene.random(12, 45);
        addRoundedPlate(scene, radius);
        const Result result = detect(scene.picture(), "--find segments,arcs");
        QCOMPARE(result.shapes<Segment>().size(), 4U);
        QCOMPARE(result.kept.size(), 8U);
        for (const Candidate& corner : std::span(result.kept).last(4)) {
            for (const double share : {0, 1}) {
                const Point end = pointOnArc(std::get<Arc>(corner.shape), share);
                QVERIFY(std::ranges::any_of(result.shapes<Segment>(), [&](const Segment& side) {
                    return std::min(length(side.from - end), length(side.to - end)) < 0.5;
                }));
            }
        }
    }

    static void aLimbIsAnArc()
    {
        Scene scene = seededScene({800, 200}, dark);
        const Point centre = scene.near({400, 2060}, 5);
        scene.disc(centre, 2000, bright);
        QVERIFY(finds(scene, "--find arcs", {Arc{centre, 2000, 258.5, 23}}, 0.2));
    }

    static void anEllipseIsNotRepeatedAsArcs()
    {
        Scene scene = seededScene({200, 200}, dark);
        QVERIFY(finds(scene, "--find ellipses,arcs", {addEllipse(scene, {100, 100}, 80, 0.5)}, 0.1));
    }

    static void bothKernelShapesGiveTheSameBits()
    {
        QFETCH_GLOBAL(const int, seed);
        const Frame frame = toFrame(randomPicture({240, 180}, static_cast<std::uint64_t>(seed)));
        const Params params = paramsFrom("--find ellipses,arcs");
        const Result cpu = pipelineFor(KernelVariant::Cpu).run(frame, params);
        const Result gpu = pipelineFor(KernelVariant::Gpu).run(frame, params);
        QVERIFY(!cpu.kept.empty());
        QVERIFY(cpu.kept == gpu.kept && cpu.rejected == gpu.rejected);
    }

    static void aTiltingDiscKeepsItsIdentity()
    {
        QFETCH_GLOBAL(const KernelVariant, variant);
        Analyzer analyzer{deviceFor(variant)};
        Params params = paramsFrom("--find circles,ellipses");
        params.track = true;
        std::set<int> serials;
        std::set<std::size_t> kindsSeen;
        for (int tilt = 0; tilt <= 70; tilt += 2) {
            Scene scene = seededScene({160, 120}, dark);
            scene.ellipse({scene.near({70 + tilt / 4.0, 60}, 2), 45, 45 * unitVector(tilt).x, scene.random(0, 180)},
                          bright);
            Frame frame = toFrame(scene.picture());
            frame.index = tilt / 2;
            const Analysis analysis = analyzer.run(frame, params);
            QCOMPARE(analysis.detections.size(), 1);
            serials.insert(analysis.detections[0].id.serial);
            kindsSeen.insert(analysis.detections[0].id.kind);
        }
        QCOMPARE(serials.size(), 1);
        QCOMPARE(kindsSeen.size(), 2);
    }

    static void explainsAMissedOval()
    {
        Scene scene = seededScene({160, 160}, dark);
        const Ellipse oval = addEllipse(scene, {80, 80}, 60, 0.55);
        const Frame frame = toFrame(scene.picture());
        const Changes switchOn{{"find", "lines,circles,ellipses"}};
        QVERIFY(explain(testedPipeline(), frame, {}, oval).changes == switchOn);
        QVERIFY(explain(testedPipeline(), frame, {}, Circle{oval.centre, 47}).changes == switchOn);
        const Explanation answer =
            explain(testedPipeline(), frame, paramsFrom("--find ellipses --axis-ratio 0.8"), oval);
        QCOMPARE(answer.causes.size(), 1);
        QVERIFY(answer.causes[0].key == "axis-ratio");
    }

    static void tuningSortsEllipsesByRatio()
    {
        Scene scene = seededScene({200, 100}, dark);
        const Ellipse wanted = addEllipse(scene, {50, 50}, 35, 0.8);
        addEllipse(scene, {150, 50}, 35, 0.55);
        const Tuning tuning =
            tune(testedPipeline(), {{toFrame(scene.picture()), {wanted}, {}, true}}, paramsFrom("--find ellipses"));
        QCOMPARE(tuning.before.falseAlarms, 1);
        QCOMPARE(tuning.after.f1(), 1);
    }

    static void labelsOfAllKindsShareColumns()
    {
        const Labels labels{Circle{{1, 2}, 3}, Ellipse{{4, 5}, 7, 6, 8}, Arc{{9, 10}, 11, 12, 13}};
        QVERIFY(std::ranges::equal(parseLabels(formatLabels(labels)), labels, {}, &LabelRow::shape));
    }
};

QTEST_GUILESS_MAIN(CurvesTest)
#include "curves_test.moc"
