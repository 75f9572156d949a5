#include "core/analyzer.h"
#include "core/export.h"
#include "core/param_table.h"
#include "core/preset.h"
#include "core/text.h"
#include "core/tuning.h"
#include "core/verdicts.h"
#include "tests/support/brackets.h"
#include "tests/support/keys.h"
#include "tests/support/pictures.h"

#include <QTemporaryDir>
#include <QTest>

#include <nlohmann/json.hpp>

#include <fstream>

using namespace houghscope;
using namespace houghscope::test;

namespace {

constexpr Size sixKeys{330, 220};

Result find(const Scene& scene, const Params& params, KernelVariant variant = KernelVariant::Cpu)
{
    return pipelineFor(variant).run(toFrame(scene.picture()), params);
}

Match nearestTo(const Match& truth, const Result& result)
{
    return std::ranges::min(result.shapes<Match>(), {},
                            [&](const Match& one) { return distance(one.centre, truth.centre); });
}

/// Empty if there is one match for each pose, within so many pixels and degrees.
QString faultsOf(const Result& result, const std::vector<Match>& poses, double tolerance)
{
    if (result.kept.size() != poses.size())
        return QString("%1 matches of %2").arg(result.kept.size()).arg(poses.size());
    QString faults;
    for (const Match& truth : poses) {
        const Match found = nearestTo(truth, result);
        const double turn = std::abs(std::remainder(found.angleDeg - truth.angleDeg, 360));
        if (distance(found.centre, truth.centre) > tolerance || turn > tolerance ||
            std::abs(found.scale - truth.scale) > tolerance / 20)
            faults += QString("%1 px, %2 degrees, scale %3; ")
                          .arg(distance(found.centre, truth.centre))
                          .arg(turn)
                          .arg(found.scale);
    }
    return faults;
}

QString errorOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const ParamError& error) {
        return error.what();
    }
    return {};
}

} // namespace

class TemplatesTest : public QObject {
    Q_OBJECT

private slots:
    static void cleanPartsAreExactInBothVariants()
    {
        for (std::uint64_t seed = 1; seed <= 8; ++seed) {
            const bool isReversed = seed % 2 == 0;
            Scene scene(sixKeys, isReversed ? 210 : 70, seed);
            const std::vector<Match> poses = strewKeys(scene, 6, isReversed ? 90 : 180);
            scene.blur(0.7);
            const Result result = find(scene, findingTemplates({keyTemplate()}));
            QCOMPARE(faultsOf(result, poses, 0.05), "");
            QVERIFY(find(scene, result.resolved, KernelVariant::Gpu).kept == result.kept);
        }
    }

    static void holdsUnderClutterShadeAndNoise()
    {
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            Scene scene(sixKeys, 70, seed);
            const auto strew = [&](int count) {
                for (int i = 0; i < count; ++i)
                    scene.stroke(scene.near({165, 110}, 165), scene.near({165, 110}, 165), 3, scene.random(20, 250));
            };
            strew(20);
            QCOMPARE(find(scene, findingTemplates({keyTemplate()})).kept.size(), 0);
            const std::vector<Match> poses = strewKeys(scene, 6, 190);
            strew(4);
            scene.blur(1);
            scene.shade(0.35);
            scene.addNoise(4);
            // A stroke that runs along a side can draw the fit to its own edge.
            const Result result = find(scene, findingTemplates({keyTemplate()}));
            QCOMPARE(faultsOf(result, poses, 2), "");
            QVERIFY(faultsOf(result, poses, 0.6).count(";") <= 1);
        }
    }

    static void findsCrossedAndCutParts()
    {
        Scene scene(sixKeys, 60, 1);
        const std::vector<Match> poses{{{120, 110}, 20}, {{128, 100}, 115}, {{300, 60}, 8}};
        for (double gray = 150; const Match& pose : poses)
            paintKey(scene, pose, gray += 30);
        scene.blur(0.7);
        QCOMPARE(faultsOf(find(scene, findingTemplates({keyTemplate()})), poses, 0.3), "");
    }

    static void tellsLookAlikesApartAndNamesThem()
    {
        Scene scene(sixKeys, 60, 1);
        paintKey(scene, {{80, 100}, 200}, 190);
        paintKey(scene, {{230, 110}, 40}, 190, 12);
        const Params params = findingTemplates({keyTemplate("front"), keyTemplate("back \"door\"", 12)});
        const Analysis analysis = Analyzer(deviceFor(KernelVariant::Cpu)).run(toFrame(scene.picture()), params);
        QCOMPARE(analysis.detections.size(), 2);
        QCOMPARE(nearestTo({{80, 100}}, analysis.result).model, 0);
        QCOMPARE(nearestTo({{230, 110}}, analysis.result).model, 1);
        for (const auto& one : nlohmann::json::parse(toJson(analysis)).value("templates", nlohmann::json()))
            QCOMPARE(one["template"].get<std::string>(), params.of<Match>().templates.at(one["x"] > 150).name);
        QVERIFY(exportHeader(ExportFormat::Csv, params).ends_with(",added,template,scale\n"));
    }

    static void findsASymmetricPartOnce()
    {
        Scene picture({71, 71}, 50, 1);
        picture.polygon({35, 35}, 28, 6, 0, 200);
        Scene scene(sixKeys, 50, 1);
        scene.polygon({100.3, 90.6}, 28, 6, 131, 200);
        const Result result = find(scene, findingTemplates({{"nut", StoredPicture(toFrame(picture.picture()))}}));
        QCOMPARE(faultsOf(result, {{{100.3, 90.6}, 11}}, 0.15), "");
    }

    static void rangesFilterAndExplainSaysSo()
    {
        Scene scene(sixKeys, 60, 1);
        const std::vector<Match> poses{{{70, 100}, 350, 0.7}, {{220, 110}, 100, 1.4}};
        for (const Match& pose : poses)
            paintKey(scene, pose, 190);
        scene.blur(0.7);
        const Params usual = findingTemplates({keyTemplate()});
        const Params wide = changed(usual, {{"template-scale", "0.6:1.5"}});
        QCOMPARE(find(scene, usual).kept.size(), 0);
        QCOMPARE(faultsOf(find(scene, wide), poses, 0.3), "");
        QCOMPARE(faultsOf(find(scene, changed(wide, {{"template-angles", "340:20"}})), {poses[0]}, 0.3), "");

        const Explanation answer = explain(pipelineFor(KernelVariant::Cpu), toFrame(scene.picture()), usual,
                                           exampleOf(Circle{{220, 110}, 62}, usual));
        QCOMPARE(answer.verdict, Explanation::Verdict::Fixable);
        QCOMPARE(answer.causes.at(0).key, "template-scale");
    }

    static void transparentPixelsAreNoPartOfIt()
    {
        Plane<Rgba> masked = keyTemplate().picture.pixels();
        Plane<Rgba> cutOut = masked;
        for (std::size_t i = 0; i < masked.values.size(); ++i) {
            if (i < std::size_t{6} * 101)
                masked.values[i] = {static_cast<std::uint8_t>(i / 4 % 2 * 255), 0, 0, 0};
            cutOut.values[i] = {9, 9, 9, static_cast<std::uint8_t>((cutOut.values[i].red - 50) * 255 / 150)};
        }
        Scene scene(sixKeys, 60, 1);
        const std::vector<Match> poses = strewKeys(scene, 3, 190);
        scene.blur(0.7);
        for (const Plane<Rgba>& pixels : {masked, cutOut}) {
            const Result result = find(scene, findingTemplates({{"key", StoredPicture(pixels)}}));
            QCOMPARE(faultsOf(result, poses, 0.15), "");
            QVERIFY(result.shapes<Match>().front().score > 0.97);
        }
    }

    static void aPresetHoldsItsTemplates()
    {
        const QTemporaryDir folder;
        const std::filesystem::path path = folder.path().toStdString();
        Scene scene({40, 30}, 50, 1);
        scene.disc({20, 15}, 9, 200);
        const std::string text = StoredPicture(toFrame(scene.picture())).text();
        std::ofstream(path / "a=b.png")
            << QByteArray::fromBase64(text.substr(StoredPicture::prefix.size()).c_str()).toStdString();
        std::ofstream(path / "preset.json") << R"({"version": 2, "template": "a=b.png; nut=a=b.png"})";
        const Params params = loadPreset(path / "preset.json");
        QCOMPARE(params.of<Match>().templates.at(0).name, "a-b");
        QCOMPARE(params.of<Match>().templates.at(1).name, "nut");
        std::filesystem::remove(path / "a=b.png");
        QVERIFY(parsePreset(formatPreset(params)) == params);
        QVERIFY(errorOf([&] { loadPreset(path / "preset.json"); }).contains("no such file"));
    }

    static void aUselessTemplateIsNamed()
    {
        const auto faultOf = [](Size size) {
            return errorOf([&] {
                find(Scene(sixKeys, 60, 1),
                     findingTemplates({{"it", StoredPicture(toFrame(Scene(size, 90, 1).picture()))}}));
            });
        };
        QVERIFY(faultOf({50, 50}).contains("'it' is blank"));
        QVERIFY(faultOf({5, 50}).contains("too small"));
        QVERIFY(faultOf({5000, 50}).contains("too large"));
        QVERIFY(errorOf([] { changed({}, {{"template", "a=png:AAAA"}}); }).contains("damaged"));
    }

    static void aReferenceFailsWhatNoCheckSees()
    {
        const Shot shot;
        Plan plan = parsePlan(bracketPlan);
        plan.reference = StoredPicture(toFrame(shot.picture({{Bracket(), {{}, 10}}})));
        QVERIFY(parsePlan(formatPlan(plan)) == plan);
        Plan alone;
        alone.reference = plan.reference;
        Bracket drilled;
        drilled.holes.push_back({{8, 21}, 1.5});
        Bracket bitten;
        bitten.chips = {{{44, 13}, 1.5}};
        Analyzer analyzer(deviceFor(KernelVariant::Cpu));
        for (const Plan& used : {plan, parsePlan(formatPlan(alone))}) {
            for (std::uint64_t seed = 1; seed <= 4; ++seed) {
                const PartPose pose{{0.3, -0.4}, 83.0 * static_cast<double>(seed)};
                const auto inspected = [&](const Bracket& part) {
                    return analyzer.inspect(toFrame(shot.picture({{part, pose}}, seed)), used)
                        .inspection.value_or(Inspection());
                };
                QCOMPARE(joined(reasonsOf(inspected({})), "; "), "");
                QVERIFY(inspected({}).passes);
                for (const Bracket& bad : {drilled, bitten}) {
                    const Inspection inspection = inspected(bad);
                    QVERIFY(!inspection.passes);
                    QVERIFY(inspection.changes.at(0).isGained);
                    QVERIFY(exportInspection(ExportFormat::Csv, {}, inspection).find(",outline,,,,,,false,") !=
                            std::string::npos);
                }
            }
        }
    }
};

QTEST_GUILESS_MAIN(TemplatesTest)
#include "templates_test.moc"
