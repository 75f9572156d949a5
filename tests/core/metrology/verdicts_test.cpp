#include "core/export.h"
#include "core/geometry.h"
#include "core/measuring.h"
#include "core/text.h"
#include "core/verdicts.h"
#include "tests/support/brackets.h"
#include "tests/support/pictures.h"
#include "tests/support/plates.h"

#include <QTest>

using namespace houghscope;
using namespace houghscope::test;

namespace {

QString reasons(const Inspection& inspection)
{
    return QString::fromStdString(joined(reasonsOf(inspection), "; "));
}

Measurement measurementOf(const Inspection& inspection, std::size_t check)
{
    return inspection.checks.at(check).measurement.value_or(Measurement());
}

Plan planWith(const std::string& checks)
{
    const std::string_view features = bracketPlan.substr(0, bracketPlan.find(R"("checks")"));
    return parsePlan(std::string(features) + R"("checks": [)" + checks + "]}");
}

Identity circleAt(const Analysis& analysis, Point centre)
{
    return std::ranges::min(analysis.detections, {},
                            [&](const Detection& detection) {
                                const auto* circle = std::get_if<Circle>(&detection.shape);
                                return circle != nullptr ? distance(circle->centre, centre) : 1e9;
                            })
        .id;
}

constexpr int rowLength = 40;

Point rowHole(int index)
{
    return {45.3 + 26 * index, 50.4};
}

/// A strip with a row of holes, of which this one is left out, and a key hole at one end.
Frame strip(int missing)
{
    Scene scene({1110, 140}, 30, 1);
    scene.roundedBox({555, 70}, {535, 50}, 1, 0, 190);
    for (int i = 0; i < rowLength; ++i) {
        if (i != missing)
            scene.disc(rowHole(i), 8, 30);
    }
    scene.disc({52, 90}, 13, 30);
    scene.blur(0.8);
    return noisyFrame(scene, 1.5, missing + 2);
}

} // namespace

class VerdictsTest : public QObject {
    Q_OBJECT

    Analyzer m_analyzer{deviceFor(KernelVariant::Cpu)};
    Plan m_plan = parsePlan(bracketPlan);

    Inspection inspected(const Frame& frame, const Plan& plan)
    {
        return m_analyzer.inspect(frame, plan).inspection.value_or(Inspection());
    }

    Inspection inspected(const Bracket& bracket, const Plan& plan)
    {
        return inspected(toFrame(Shot().picture({{bracket, {{}, 20}}})), plan);
    }

    /// Each frame shows these parts, on a belt along x.
    QStringList verdictsOnBelt(const std::vector<std::vector<std::pair<Bracket, PartPose>>>& frames)
    {
        QStringList verdicts;
        PartTally tally;
        const auto note = [&](const std::optional<CountedPart>& part) {
            if (part)
                verdicts << QString("%1 %2").arg(part->inspection.partNumber).arg(reasons(part->inspection)).trimmed();
        };
        for (const auto& parts : frames) {
            Analysis analysis =
                m_analyzer.inspect(toFrame(Shot{.size = {400, 200}, .shadowOffset = {}}.picture(parts)), m_plan);
            Inspection inspection = analysis.inspection.value_or(Inspection());
            note(tally.add(analysis.result, inspection));
            if (parts.empty() && !inspection.isWaiting)
                verdicts << "an empty belt has a verdict";
        }
        note(tally.finish());
        return verdicts << QString::fromStdString(tally.text());
    }

private slots:
    void findsWhatAGaugeWouldOfAnOvalHole()
    {
        Bracket oval;
        oval.ovality = 0.25;
        const Inspection inspection = inspected(oval, m_plan);
        QCOMPARE(inspection.checks[0].reason, FailReason::OutOfForm);
        const Measurement hole = measurementOf(inspection, 0);
        QVERIFY(std::abs(hole.value - 8) < 0.02);
        QVERIFY(std::abs(hole.extremes.value_or(Extremes()).min - 7.75) < 0.03);
        QVERIFY(std::abs(hole.extremes.value_or(Extremes()).max - 8.25) < 0.03);
        QVERIFY2(reasons(inspection).startsWith("A: in places 7.7"), qPrintable(reasons(inspection)));
    }

    void showsWhereAnOutlineIsBroken()
    {
        Bracket chipped;
        chipped.chips = {{{36, 4}, 1.5}};
        Plan plan = m_plan;
        const Inspection inspection = inspected(toFrame(Shot().picture({{chipped, {}}})), plan);
        QCOMPARE(reasons(inspection), "B: the outline is broken");
        QVERIFY(distance(inspection.checks[1].flaw.value_or(Point()), {143.5 + 5 * 14, 143.5 - 5 * 10}) < 6);

        plan.checks[1].needsWholeOutline = false;
        QVERIFY(inspected(chipped, parsePlan(formatPlan(plan))).passes);
    }

    void doesNotPassAValueThatCouldBeOutside()
    {
        const Measurement hole = measurementOf(inspected(Bracket(), m_plan), 0);
        const double largest = hole.extremes.value_or(Extremes()).max;
        Plan plan = m_plan;
        plan.checks[0].max = largest + hole.uncertainty.value_or(0);
        QCOMPARE(reasons(inspected(Bracket(), plan)), "A: too near a limit to be sure");
        plan.checks[0].max = largest + 3 * hole.uncertainty.value_or(0);
        QVERIFY(inspected(Bracket(), plan).passes);
    }

    void measuresFormAndPosition()
    {
        const Plan plan = planWith(R"({"name": "round", "roundness": "A", "max": 0.1},
                                      {"name": "flat", "straightness": "bottom", "max": 0.1},
                                      {"name": "parallel", "parallelism": ["bottom", "top"], "max": 0.1},
                                      {"name": "from datums", "position": ["C", "A", "B"], "max": 0.1},
                                      {"name": "from all", "position": "C", "max": 0.1})");
        const Inspection good = inspected(Bracket(), plan);
        QCOMPARE(reasons(good), "");
        for (std::size_t c = 0; c < plan.checks.size(); ++c)
            QVERIFY(measurementOf(good, c).value < 0.03);

        Bracket bad;
        bad.ovality = 0.2;
        bad.bow = 0.2;
        QVERIFY(std::abs(measurementOf(inspected(bad, plan), 0).value - 0.2) < 0.02);
        // The ends of the edge, which lie furthest back, are not measured.
        for (const std::size_t c : {1, 2})
            QVERIFY(std::abs(measurementOf(inspected(bad, plan), c).value - 0.17) < 0.04);
        Bracket moved;
        moved.holes[2].centre = moved.holes[2].centre + Point{0.09, -0.12};
        QVERIFY(std::abs(measurementOf(inspected(moved, plan), 3).value - 0.3) < 0.02);
        QVERIFY(std::abs(measurementOf(inspected(moved, plan), 4).value - 0.3) < 0.04);
    }

    void allowsForRoundedCorners()
    {
        const Plan plan = parsePlan(R"({"version": 2, "symmetric": true,
            "features": {"top": {"segment": [0, 0, 240, 0]}, "bottom": {"segment": [0, 140, 240, 140]},
                         "left": {"segment": [0, 0, 0, 140]}},
            "checks": [{"name": "width", "distance": ["top", "bottom"], "nominal": 140, "tolerance": 0.5}]})");
        for (const double corner : {6, 10, 20}) {
            Scene scene({300, 200}, 30, 1);
            scene.roundedBox({150, 100}, {120, 70}, corner, 3, 190);
            scene.blur(0.8);
            QCOMPARE(reasons(inspected(noisyFrame(scene, 1.5, 1), plan)), "");
        }
    }

    void failsAPartThatLacksAFeatureWithoutACheck()
    {
        Bracket solid;
        solid.holes.pop_back();
        const Analysis analysis = m_analyzer.inspect(toFrame(Shot().picture({{solid, {}}})), m_plan);
        const Inspection inspection = analysis.inspection.value_or(Inspection());
        QVERIFY(!inspection.passes);
        QCOMPARE(reasons(inspection), "bore is missing");
        QVERIFY(exportInspection(ExportFormat::Csv, analysis.result, inspection)
                    .ends_with(",found,bore,,,,,,false,is missing,fail,\n"));
    }

    void takesNeitherARingNorABossForATaughtHole()
    {
        const Point centre{100.3, 90.6};
        const auto plate = [&](const std::function<void(Scene&)>& drawHole) {
            Scene scene({300, 200}, 30, 1);
            scene.roundedBox({150, 100}, {120, 70}, 1, 0, 140);
            scene.disc({220, 70}, 14, 30);
            scene.disc({200, 135}, 10, 30);
            drawHole(scene);
            scene.blur(0.8);
            return noisyFrame(scene, 1.5, 1);
        };
        const Frame good = plate([&](Scene& scene) { scene.disc(centre, 25, 30); });
        Plan plan;
        const Analysis taught = m_analyzer.run(good, plan.params);
        teach(plan, {"hole", Quantity::Diameter, {}, 49, 51}, std::array{circleAt(taught, centre)}, taught);
        plan = parsePlan(formatPlan(plan));

        QCOMPARE(reasons(inspected(good, plan)), "");
        QCOMPARE(reasons(inspected(plate([&](Scene& scene) { scene.disc(centre, 25, 240); }), plan)),
                 "hole has the wrong polarity");
        QCOMPARE(reasons(inspected(plate([&](Scene& scene) { scene.ring(centre, 25, 2, 30); }), plan)),
                 "hole has the wrong polarity");
        QCOMPARE(reasons(inspected(plate([&](Scene& scene) { scene.ring(centre, 21, 8, 30); }), plan)),
                 "hole is not clear inside");
    }

    void knowsEachHoleOfARow()
    {
        Plan plan;
        const Analysis taught = m_analyzer.run(strip(-1), plan.params);
        for (const int hole : {20, 21, 3})
            teach(plan, {"h" + std::to_string(hole), Quantity::Diameter, {}, 15, 17},
                  std::array{circleAt(taught, rowHole(hole))}, taught);
        plan = parsePlan(formatPlan(plan));
        QVERIFY(!plan.isSymmetric);
        QCOMPARE(reasons(inspected(strip(-1), plan)), "");
        QCOMPARE(reasons(inspected(strip(20), plan)), "h20 is missing");
    }

    void noticesASecondPartOfAnyKind()
    {
        Shot shot;
        shot.size = {288, 400};
        const auto beside = [&](const Bracket& other, double y) {
            return inspected(toFrame(shot.picture({{Bracket(), {{0, -20}, 3}}, {other, {{0, y}, 0}}})), m_plan);
        };
        Bracket faceDown;
        for (Circle& hole : faceDown.holes)
            hole.centre.x = faceDown.size.x - hole.centre.x;
        Bracket blank;
        blank.holes.clear();
        Bracket washer;
        washer.size = {12, 12};
        washer.holes = {{{6, 6}, 2}};
        // The second touches the first, and the third is cut by the border.
        for (const auto& [other, y] :
             {std::pair(faceDown, 18.0), {faceDown, 8.5}, {faceDown, 27.5}, {blank, 18}, {washer, 18}}) {
            const Inspection inspection = beside(other, y);
            QCOMPARE(reasons(inspection), "a second part is in view");
            QVERIFY(distance(inspection.otherPart.value_or(Point()), {143.5, 199.5 + 5 * y}) < 10);
        }
        Bracket crumb = blank;
        crumb.size = {3, 3};
        QVERIFY(beside(crumb, 18).passes);
    }

    void givesEachPartOnABeltOneVerdict()
    {
        Bracket wide;
        wide.holes[0].radius = 4.2;
        Bracket blank;
        blank.holes.clear();
        std::vector<std::vector<std::pair<Bracket, PartPose>>> frames(2);
        for (const Bracket& part : {Bracket(), wide, blank, Bracket()}) {
            for (const double x : {-45, -30, -15, 0, 15, 30, 45})
                frames.push_back({{part, {{x, 0}, 4}}});
        }
        frames.emplace_back();
        QCOMPARE(verdictsOnBelt(frames), (QStringList{"1", "2 A: above 8.15", "3 the part is not the plan's", "4",
                                                      "4 parts: 2 passed, 2 failed"}));
    }

    void countsAPartThatIsNeverWhollyInView()
    {
        std::vector<std::vector<std::pair<Bracket, PartPose>>> frames;
        for (const double x : {-15, -5, 5, 15})
            frames.push_back({{Bracket(), {{x, 8}, 0}}});
        QCOMPARE(verdictsOnBelt(frames), (QStringList{"1 bottom is not wholly in view", "1 part: 0 passed, 1 failed"}));
    }

    static void readsLimitsAsNominalAndTolerance()
    {
        const Plan plan = planWith(R"({"name": "A", "diameter": "A", "nominal": 8.1, "tolerance": 0.2},
                                      {"name": "B", "diameter": "B", "nominal": 6, "tolerance": [0.018, 0]})");
        QVERIFY(plan.checks[0].min == 7.9 && plan.checks[0].max == 8.3);
        QVERIFY(plan.checks[1].min == 6 && plan.checks[1].max == 6.018);
    }
};

QTEST_APPLESS_MAIN(VerdictsTest)
#include "verdicts_test.moc"
