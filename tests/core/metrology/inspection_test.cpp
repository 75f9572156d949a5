#include "core/curve.h"
#include "core/kind.h"
#include "core/measuring.h"
#include "core/metrology/checks.h"
#include "core/metrology/relations.h"
#include "tests/support/pictures.h"
#include "tests/support/plates.h"

#include <QTest>

#include <map>

using namespace houghscope;
using namespace houghscope::test;

namespace {

constexpr double accuracy = 0.03;

/// The gamma has suites of its own.
Params paramsOn(const Bench& bench)
{
    return paramsFrom(bench.flags() + " --camera-gamma 1");
}

Plan planFor(const Bench& bench)
{
    Plan plan = parsePlan(platePlan);
    plan.params = paramsOn(bench);
    const auto top = std::ranges::find(plan.features, "top", &Feature::name) - plan.features.begin();
    plan.checks.push_back({"top", Quantity::Length, {static_cast<std::size_t>(top)}, 99.85, 100.15});
    seekFeatures(plan);
    return plan;
}

std::map<std::string, double> truthOf(const Plate& plate)
{
    const std::vector<Circle>& holes = plate.holes;
    return {{"A", 2 * holes[0].radius},
            {"C", 2 * holes[2].radius},
            {"D", 2 * holes[3].radius},
            {"bore", holes[4].radius},
            {"A to B", distance(holes[0].centre, holes[1].centre)},
            {"bore to top", holes[4].centre.y},
            {"top", plate.size.x},
            {"width", plate.size.y},
            {"web", holes[1].centre.y - holes[1].radius},
            {"corner", 90 - std::abs(plate.leanDeg)}};
}

QStringList failedChecks(const Inspection& inspection)
{
    QStringList names;
    for (const CheckResult& one : inspection.checks) {
        if (!one.passes)
            names << QString::fromStdString(one.check.name);
    }
    return names;
}

Identity holeAt(const Analysis& analysis, Point world)
{
    return std::ranges::min(analysis.detections, {},
                            [&](const Detection& detection) {
                                const auto* circle = detection.world ? std::get_if<Circle>(&*detection.world) : nullptr;
                                return circle != nullptr ? distance(circle->centre, world) : 1e9;
                            })
        .id;
}

} // namespace

class InspectionTest : public QObject {
    Q_OBJECT

    Analyzer m_analyzer{deviceFor(KernelVariant::Cpu)};

    Inspection inspected(const Scene& scene, const Plan& plan)
    {
        return m_analyzer.inspect(noisyFrame(scene, 3, 1), plan).inspection.value_or(Inspection());
    }

private slots:
    static void measuresSeededPartsInAnyPose_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(6, qEnvironmentVariableIntValue("HOUGHSCOPE_SEEDS")); ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void measuresSeededPartsInAnyPose()
    {
        QFETCH(const int, seed);
        const Bench bench(seed);
        Scene dice({1, 1}, 0, seed);
        Plate plate = Plate::nominal();
        for (Circle& hole : plate.holes)
            hole = {dice.near(hole.centre, 0.2), hole.radius + dice.random(-0.12, 0.12)};
        plate.leanDeg = dice.random(-0.4, 0.4);
        const PartPose pose{dice.near({}, 4), dice.random(-180, 180)};

        const Inspection inspection = inspected(bench.draw(plate, {pose}), planFor(bench));
        QCOMPARE(inspection.part, Presence::Found);
        QVERIFY(distance(inspection.pose.origin, onTable(plate, pose, {})) < 0.5);
        double worst = 0;
        for (const auto& [check, measurement, passes, reason, flaw] : inspection.checks) {
            const double truth = truthOf(plate).at(check.name);
            const double error = std::abs(measurement.value_or(Measurement()).value - truth);
            QVERIFY2(error <= accuracy, qPrintable(QString("%1 is %2 off").arg(check.name.c_str()).arg(error)));
            const double margin = std::min(truth - check.min.value_or(0), check.max.value_or(0) - truth);
            QVERIFY(std::abs(margin) <= accuracy || passes == (margin > 0));
            worst = std::max(worst, error);
        }
        qInfo("worst error %.4f", worst);
    }

    void statesTheScatterOfNoisyRepeats()
    {
        constexpr int repeats = 100;
        const Bench bench(1);
        const Plan plan = planFor(bench);
        Plate plate = Plate::nominal();
        plate.leanDeg = 0.5; // At exactly 90 degrees the errors would fold to one side.
        const Scene scene = bench.draw(plate, {{{2, -3}, 25}});
        std::vector<std::vector<double>> values(plan.checks.size());
        std::vector<double> stated(plan.checks.size());
        for (int i = 1; i <= repeats; ++i) {
            const Analysis analysis = m_analyzer.inspect(noisyFrame(scene, 5, i), plan);
            const Inspection inspection = analysis.inspection.value_or(Inspection());
            for (std::size_t c = 0; c < plan.checks.size(); ++c) {
                const Measurement measured = inspection.checks.at(c).measurement.value_or(Measurement());
                values[c].push_back(measured.value);
                stated[c] += measured.uncertainty.value_or(0) / repeats;
            }
        }
        for (std::size_t c = 0; c < plan.checks.size(); ++c) {
            cv::Scalar mean;
            cv::Scalar scatter;
            cv::meanStdDev(values[c], mean, scatter);
            qInfo("%s: stated %.4f, scatter %.4f", plan.checks[c].name.c_str(), stated[c], scatter[0]);
            // The calipers' own error is stated too, and is the same in every repeat.
            constexpr double caliperError = 0.005;
            QVERIFY(stated[c] >= 0.7 * scatter[0] && stated[c] <= std::hypot(1.3 * scatter[0], caliperError));
        }
    }

    void failsTheChecksOfAMissingOrMisshapenHole()
    {
        const Bench bench(2);
        Plate plate = Plate::nominal();
        plate.holes[2].radius = 3.5;
        plate.holes.erase(plate.holes.begin() + 3);
        const Inspection inspection = inspected(bench.draw(plate, {{{}, 160}}), planFor(bench));
        QCOMPARE(inspection.part, Presence::Found);
        QVERIFY(!inspection.passes);
        QCOMPARE(failedChecks(inspection), (QStringList{"C", "D"}));
        QVERIFY(std::abs(inspection.checks[1].measurement.value_or(Measurement()).value - 7) <= accuracy);
        QVERIFY(!inspection.checks[2].measurement);
    }

    void saysThatThePartIsAbsent()
    {
        const Bench bench(3);
        const Plate other{{{{30, 20}, 5}, {{55, 25}, 8}}, 0, {80, 45}};
        for (const Scene& scene : {bench.draw(other, {}), bench.draw(other, {{{}, 10}})}) {
            const Inspection inspection = inspected(scene, planFor(bench));
            QCOMPARE(inspection.part, Presence::Absent);
            QVERIFY(!inspection.passes);
            QCOMPARE(failedChecks(inspection).size(), 10);
        }
    }

    void saysThatTwoPartsAreAmbiguous()
    {
        const Bench bench(4);
        const Inspection inspection =
            inspected(bench.draw(Plate::nominal(), {{{-36, 0}, 90}, {{36, 2}, -88}}), planFor(bench));
        QCOMPARE(inspection.part, Presence::Ambiguous);
        QVERIFY(!inspection.passes);
    }

    void takesASymmetricPartOnlyIfThePlanSaysSo()
    {
        const Bench bench(5);
        const Scene scene = bench.draw(Plate::nominal(), {{{}, 20}});
        Plan plan = parsePlan(R"({"version": 1, "checks": [{"name": "pitch", "distance": ["A", "C"], "min": 84}],
                                  "features": {"A": {"circle": [12, 12, 5]}, "C": {"circle": [88, 48, 5]}}})");
        plan.params = paramsOn(bench);
        QCOMPARE(inspected(scene, plan).part, Presence::Ambiguous);
        plan.isSymmetric = true;
        const Inspection inspection = inspected(scene, plan);
        QVERIFY(inspection.passes);
        QVERIFY(std::abs(inspection.pose.angleDeg - 20) < 0.1);
    }

    void measuresAWasherDrawnInThinLines()
    {
        Scene scene({240, 200}, 220, 1);
        scene.ring({120.3, 99.6}, 70, 2.5, 30);
        scene.ring({121.1, 100.2}, 30, 2.5, 30);
        scene.blur(0.7);
        const Inspection inspection = inspected(scene, parsePlan(R"({"version": 1,
            "parameters": {"pixel-size": 0.1},
            "features": {"rim": {"circle": [0, 0, 7]}, "hole": {"circle": [0, 0, 3]}},
            "checks": [{"name": "offset", "concentricity": ["rim", "hole"], "min": 0.09, "max": 0.11},
                       {"name": "wall", "gap": ["hole", "rim"], "min": 3.89, "max": 3.91},
                       {"name": "rim", "diameter": "rim", "min": 13.99, "max": 14.01}]})"));
        QCOMPARE(failedChecks(inspection), QStringList());
    }

    void statesNoUncertaintyForALengthWithoutCorners()
    {
        Scene scene({240, 200}, 220, 1);
        scene.stroke({40, 60}, {200, 140}, 2.5, 30);
        scene.blur(0.7);
        for (int seed = 1; seed <= 20; ++seed) {
            const Result result = m_analyzer.run(noisyFrame(scene, 3, seed), {}).result;
            const Gauge gauge(result);
            const std::array parts{gauge.measureToCorners({{40, 60}, {200, 140}})};
            const Measurement length = measure(Quantity::Length, parts, gauge);
            QCOMPARE(length.value, std::hypot(160, 80));
            QVERIFY(!length.uncertainty);
        }
    }

    void passesNothingUnderAnotherSizesCalibration()
    {
        const Bench bench(1, 0);
        Plan plan = planFor(bench);
        plan.params.scale.pictureSize = Size{1920, 1440};
        const Analysis analysis = m_analyzer.inspect(noisyFrame(bench.draw(Plate::nominal(), {{}}), 3, 1), plan);
        QCOMPARE(failedChecks(analysis.inspection.value_or(Inspection())).size(), 10);
        QVERIFY(QString::fromStdString(analysis.result.warnings.at(0)).contains("1920x1440, and this one is 960x720"));
        QVERIFY(std::ranges::none_of(analysis.detections, [](auto& one) { return one.world || one.realSize; }));
    }

    void learnsWhichOfThreeEqualHolesIsMeant()
    {
        const Bench bench(6);
        Plate plate = Plate::nominal();
        Plan plan;
        plan.params = paramsOn(bench);
        const Analysis taught = m_analyzer.run(noisyFrame(bench.draw(plate, {{}}), 3, 1), plan.params);
        teach(plan, {"C", Quantity::Diameter, {}, 9.9, 10.1},
              std::array{holeAt(taught, onTable(plate, {}, plate.holes[2].centre))}, taught);
        plan = parsePlan(formatPlan(plan));

        plate.holes[0].radius = 5.2;
        QVERIFY(inspected(bench.draw(plate, {{{3, 1}, 170}}), plan).passes);
        std::swap(plate.holes[0].radius, plate.holes[2].radius);
        const Inspection wide = inspected(bench.draw(plate, {{{-2, 1}, -75}}), plan);
        QVERIFY(!wide.passes);
        QVERIFY(std::abs(wide.checks.at(0).measurement.value_or(Measurement()).value - 10.4) <= accuracy);
    }

    static void intersectsLinesAndCircles()
    {
        const Curve line = Segment{{0, 3}, {1, 3}};
        const Curve circle = EllipticArc{{0, 0}, 5};
        const auto gives = [](const std::vector<Point>& points, const std::vector<Point>& expected) {
            return std::ranges::equal(points, expected, [](Point a, Point b) { return distance(a, b) < 1e-9; });
        };
        QVERIFY(gives(intersections(line, Segment{{0, 0}, {1, 1}}), {{3, 3}}));
        QVERIFY(gives(intersections(line, Segment{{0, 4}, {9, 4}}), {}));
        QVERIFY(gives(intersections(line, circle), {{4, 3}, {-4, 3}}));
        QVERIFY(gives(intersections(circle, EllipticArc{{8, 0}, 5}), {{4, 3}, {4, -3}}));
    }

    static void offersWhatMakesSense()
    {
        const Curve line = Segment{{0, 30}, {10, 30}};
        const Curve circle = EllipticArc{{0, 0}, 5};
        using Quantities = std::vector<Quantity>;
        const auto of = [](const Curve& one, const Curve& other) { return usefulQuantities(std::array{one, other}); };
        QCOMPARE(of(line, Segment{{0, 0}, {1, 1}}), Quantities{Quantity::Angle});
        QCOMPARE(of(line, Segment{{0, 0}, {9, 0}}),
                 (Quantities{Quantity::Distance, Quantity::Angle, Quantity::Parallelism}));
        QCOMPARE(of(line, circle), (Quantities{Quantity::Distance, Quantity::Gap}));
        QCOMPARE(of(circle, EllipticArc{{1, 0}, 9}), (Quantities{Quantity::Concentricity, Quantity::Gap}));
    }
};

QTEST_APPLESS_MAIN(InspectionTest)
#include "inspection_test.moc"
