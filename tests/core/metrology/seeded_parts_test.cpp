#include "core/analyzer.h"
#include "core/geometry.h"
#include "core/verdicts.h"
#include "tests/support/brackets.h"
#include "tests/support/pictures.h"

#include <QBuffer>
#include <QImage>
#include <QTest>

using namespace houghscope;
using namespace houghscope::test;

namespace {

enum class Damage : std::uint8_t { Size, Oval, Chip, Burr, Blocked, BrokenOut, Missing, Moved, Width, Bitten, Count };

class Dice {
public:
    explicit Dice(std::uint64_t seed)
        : m_random(seed * 0x9e3779b97f4a7c15U)
    {
    }

    double between(double low, double high) { return m_random.uniform(low, high); }
    bool chance(double share) { return between(0, 1) < share; }
    double eitherWay(double low, double high) { return (chance(0.5) ? 1 : -1) * between(low, high); }
    Point direction() { return unitVector(between(0, 360)); }

private:
    cv::RNG m_random;
};

/// A bright part on a dark ground, a dark one on a bright ground, or a backlit one. The usual camera is linear or has
/// a display's curve, and is in focus. In harsh light it may have any curve, flare, and up to twice the exposure.
Shot seededShot(Dice& dice, bool isHarsh)
{
    Shot shot;
    const double bright = dice.chance(isHarsh ? 0.25 : 0) ? dice.between(1, 2) : dice.between(0.3, 0.95);
    const double dark = bright * dice.between(0.02, 0.2);
    const bool isPartBright = dice.chance(0.5);
    shot.partLight = isPartBright ? bright : dark;
    shot.groundLight = isPartBright ? dark : bright;
    shot.shadowDepth = dice.chance(0.5) ? dice.between(0, isPartBright ? 0.7 : 0.15) : 0;
    shot.shadowOffset = dice.between(1, 8) * dice.direction();
    shot.penumbra = dice.between(0.5, 3);
    shot.shadeDepth = dice.chance(0.5) ? dice.between(0, 0.5) : 0;
    shot.shadeAngleDeg = dice.between(0, 360);
    shot.blur = dice.between(0.5, isHarsh ? 2.5 : 1.5);
    shot.isDefocused = dice.chance(0.3);
    shot.curve = dice.chance(0.65) ? Shot::Curve::Power : Shot::Curve::Srgb;
    shot.gamma = dice.chance(0.6) ? 1 : 2.2;
    if (isHarsh) {
        shot.curve = dice.chance(0.3) ? Shot::Curve::Rec709 : shot.curve;
        shot.gamma = dice.between(1, 2.6);
    }
    shot.noise = dice.between(0.5, 2);
    shot.halo = dice.chance(isHarsh ? 0.5 : 0) ? dice.between(0, 0.15) : 0;
    return shot;
}

/// Within a third of its tolerances.
Bracket goodBracket(Dice& dice)
{
    Bracket bracket;
    for (Circle& hole : bracket.holes)
        hole = {hole.centre + dice.between(0, 0.025) * dice.direction(), hole.radius + dice.between(-0.025, 0.025)};
    bracket.size.y += dice.between(-0.05, 0.05);
    return bracket;
}

/// Sizes are from 0.02 mm beyond their limits. A local flaw is at least 0.4 mm deep, or two pixels.
Bracket damagedBracket(Damage damage, Dice& dice)
{
    Bracket bracket;
    Circle& hole = bracket.holes[dice.chance(0.5) ? 0 : 1];
    const Point way = dice.direction();
    const double beyond = dice.eitherWay(0.17, 0.4);
    const double radius = dice.between(0.6, 1.5);
    const double depth = dice.between(0.4, radius);
    switch (damage) {
    case Damage::Size:
        hole.radius += beyond / 2;
        break;
    case Damage::Oval:
        bracket.ovality = beyond;
        break;
    case Damage::Chip:
        bracket.chips.push_back({hole.centre + (hole.radius + depth - radius) * way, radius});
        break;
    case Damage::Burr:
        bracket.burrs.push_back({hole.centre + (hole.radius - depth + radius) * way, radius});
        break;
    case Damage::Blocked:
        bracket.burrs.push_back({hole.centre + dice.between(1, 1.6) * hole.radius * way, hole.radius});
        break;
    case Damage::BrokenOut:
        for (int step = 0; step < 16; ++step)
            bracket.chips.push_back({hole.centre - Point{0, 0.5 * step}, radius});
        break;
    case Damage::Missing:
        bracket.holes.erase(bracket.holes.begin() + static_cast<int>(dice.between(0, 4)));
        break;
    case Damage::Moved:
        bracket.holes[2].centre = bracket.holes[2].centre + beyond * normalized({26, 12});
        break;
    case Damage::Width:
        bracket.size.y += beyond;
        break;
    case Damage::Bitten:
    case Damage::Count:
        bracket.chips.push_back({{dice.between(8, 36), depth - radius}, radius});
        break;
    }
    return bracket;
}

Frame compressed(const cv::Mat& picture, int quality)
{
    QBuffer jpeg;
    QImage(picture.data, picture.cols, picture.rows, picture.cols, QImage::Format_Grayscale8)
        .save(&jpeg, "jpeg", quality);
    QImage read = QImage::fromData(jpeg.data());
    return toFrame(cv::Mat(read.height(), read.width(), CV_8U, read.bits(), read.bytesPerLine()).clone());
}

QString described(const Shot& shot, const Inspection& inspection)
{
    QString text = QString::asprintf("part %.2f, ground %.2f, shadow %.2f, shade %.2f, blur %.2f, disc %d, curve %d, "
                                     "gamma %.2f taken as %.2f, noise %.1f",
                                     shot.partLight, shot.groundLight, shot.shadowDepth, shot.shadeDepth, shot.blur,
                                     static_cast<int>(shot.isDefocused), static_cast<int>(shot.curve), shot.gamma,
                                     inspection.gamma.value_or(0), shot.noise);
    for (const std::string& reason : reasonsOf(inspection))
        text += "; " + QString::fromStdString(reason);
    return text;
}

} // namespace

/// HOUGHSCOPE_SEEDS is the number of good parts, and of damaged ones. HOUGHSCOPE_FIRST_SEED gives others.
class SeededPartsTest : public QObject {
    Q_OBJECT

    Analyzer m_analyzer{deviceFor(KernelVariant::Cpu)};
    Plan m_plan = parsePlan(bracketPlan);
    int m_count = std::max(50, qEnvironmentVariableIntValue("HOUGHSCOPE_SEEDS"));
    int m_first = std::max(1, qEnvironmentVariableIntValue("HOUGHSCOPE_FIRST_SEED"));

    Inspection inspected(const Bracket& bracket, const Shot& shot, Dice& dice, int seed)
    {
        const PartPose pose{dice.between(0, 1) * dice.direction(), dice.between(-180, 180)};
        const cv::Mat picture = shot.picture({{bracket, pose}}, seed);
        QFETCH_GLOBAL(const double, jpegShare);
        QFETCH_GLOBAL(const bool, isGammaSet);
        const Frame frame = dice.chance(jpegShare) ? compressed(picture, 90) : toFrame(picture);
        m_plan.params.cameraGamma.reset();
        if (isGammaSet)
            m_plan.params.cameraGamma = shot.curve == Shot::Curve::Power ? shot.gamma : 2.2;
        return m_analyzer.inspect(frame, m_plan).inspection.value_or(Inspection());
    }

private slots:
    static void initTestCase_data()
    {
        QTest::addColumn<bool>("isHarsh");
        QTest::addColumn<double>("jpegShare");
        QTest::addColumn<bool>("isGammaSet");
        // Where the edges cannot tell the gamma a good part is in doubt, and an unusual one may be mistaken.
        QTest::addColumn<double>("maxFailedShare");
        QTest::addColumn<double>("minCoveredShare");
        QTest::newRow("jpeg-gamma-set") << false << 1.0 << true << 0.02 << 0.9;
        QTest::newRow("uncompressed") << false << 0.0 << false << 0.03 << 0.9;
        QTest::newRow("jpeg") << false << 1.0 << false << 0.07 << 0.9;
        QTest::newRow("harsh") << true << 0.5 << false << 0.75 << 0.7;
    }

    void passesGoodPartsAndStatesTheirErrors()
    {
        QFETCH_GLOBAL(const bool, isHarsh);
        int failed = 0;
        int values = 0;
        int covered = 0;
        double squares = 0;
        for (int seed = m_first; seed < m_first + m_count; ++seed) {
            Dice dice(seed);
            const Shot shot = seededShot(dice, isHarsh);
            const Bracket bracket = goodBracket(dice);
            const Inspection inspection = inspected(bracket, shot, dice, seed);
            if (!inspection.passes) {
                ++failed;
                qInfo("false fail, seed %d: %s", seed, qPrintable(described(shot, inspection)));
            }
            for (const CheckResult& outcome : inspection.checks) {
                const Measurement measured = outcome.measurement.value_or(Measurement());
                const double error = measured.value - bracket.truth().at(outcome.check.name);
                ++values;
                covered += std::abs(error) <= 2 * measured.uncertainty.value_or(0) ? 1 : 0;
                squares += outcome.measurement ? error * error : 0;
            }
        }
        qInfo("%d of %d failed; %d of %d values are within two uncertainties; their error is %.4f mm rms", failed,
              m_count, covered, values, std::sqrt(squares / values));
        QFETCH_GLOBAL(const double, maxFailedShare);
        QFETCH_GLOBAL(const double, minCoveredShare);
        QVERIFY(failed < maxFailedShare * m_count);
        QVERIFY(covered >= minCoveredShare * values);
    }

    void passesNoDamagedPart()
    {
        QFETCH_GLOBAL(const bool, isHarsh);
        int passed = 0;
        for (int seed = m_first; seed < m_first + m_count; ++seed) {
            Dice dice(~static_cast<std::uint64_t>(seed));
            const Shot shot = seededShot(dice, isHarsh);
            const int damage = seed % static_cast<int>(Damage::Count);
            const Inspection inspection =
                inspected(damagedBracket(static_cast<Damage>(damage), dice), shot, dice, seed);
            if (inspection.passes) {
                ++passed;
                qInfo("false pass, seed %d, damage %d: %s", seed, damage, qPrintable(described(shot, inspection)));
            }
        }
        qInfo("%d of %d passed", passed, m_count);
        QCOMPARE(passed, 0);
    }
};

QTEST_GUILESS_MAIN(SeededPartsTest)
#include "seeded_parts_test.moc"
