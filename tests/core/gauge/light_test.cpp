#include "core/analyzer.h"
#include "core/picture_view.h"
#include "tests/support/brackets.h"
#include "tests/support/pictures.h"

#include <QTest>

using namespace houghscope;
using namespace houghscope::test;

class LightTest : public QObject {
    Q_OBJECT

    Analyzer m_analyzer{deviceFor(KernelVariant::Cpu)};
    Plan m_plan = parsePlan(bracketPlan);

    static Frame frameOf(const Shot& shot, const Bracket& bracket = {})
    {
        return toFrame(shot.picture({{bracket, {{}, 25}}}));
    }

    Inspection inspected(const Frame& frame)
    {
        return m_analyzer.inspect(frame, m_plan).inspection.value_or(Inspection());
    }

    static Measurement holeOf(const Inspection& inspection)
    {
        return inspection.checks.at(0).measurement.value_or(Measurement());
    }

    /// In pixels, of the largest hole.
    double detectedRadius(const Frame& frame, std::string_view flags = "")
    {
        double radius = 0;
        for (const Circle& circle : m_analyzer.run(frame, paramsFrom(flags)).result.shapes<Circle>())
            radius = circle.radius < 30 ? std::max(radius, circle.radius) : radius;
        return radius;
    }

private slots:
    static void measuresInLinearLight_data()
    {
        QTest::addColumn<double>("gamma");
        QTest::addColumn<double>("blur");
        for (const double gamma : {1.0, 2.2}) {
            for (const double blur : {0.7, 1.8, 3.0})
                QTest::addRow("gamma %.1f, blur %.1f", gamma, blur) << gamma << blur;
        }
    }

    void measuresInLinearLight()
    {
        QFETCH(const double, gamma);
        QFETCH(const double, blur);
        Shot shot;
        shot.gamma = gamma;
        shot.blur = blur;
        const Inspection inspection = inspected(frameOf(shot));
        QVERIFY(inspection.passes);
        QCOMPARE(inspection.gamma, gamma);
        QVERIFY2(std::abs(holeOf(inspection).value - 8) < 0.03, qPrintable(QString::number(holeOf(inspection).value)));
    }

    void findsAnUnusualGammaInACleanPicture()
    {
        Shot shot;
        shot.gamma = 1.5;
        shot.blur = 1.2;
        shot.noise = 0.3;
        shot.isDefocused = true;
        QVERIFY(std::abs(inspected(frameOf(shot)).gamma.value_or(0) - 1.5) < 0.15);
    }

    void takesTheEdgesWordOverTheFiles()
    {
        Frame frame = frameOf({});
        frame.gamma = 2.2;
        QCOMPARE(inspected(frame).gamma, 1);
        QVERIFY(std::abs(detectedRadius(frame) - 25) < 0.1);

        Shot shot;
        shot.blur = 0.01;
        frame = frameOf(shot);
        frame.gamma = 2.2;
        QVERIFY(std::abs(detectedRadius(frame) - 25) < 0.1);

        shot.blur = 0.8;
        shot.gamma = 2.1;
        frame = frameOf(shot);
        frame.gamma = 2.1;
        QCOMPARE(inspected(frame).gamma, 2.1);
    }

    void obeysTheParameter()
    {
        Shot shot;
        shot.gamma = 2.2;
        shot.blur = 1.8;
        const Frame frame = frameOf(shot);
        Plan plan = m_plan;
        plan.params.cameraGamma = 1;
        QVERIFY(holeOf(m_analyzer.inspect(frame, plan).inspection.value_or(Inspection())).value < 7.85);
        QVERIFY(detectedRadius(frame, "--camera-gamma 1") < 24.6);
        QCOMPARE(detectedRadius(frame, "--camera-gamma 2.2"), detectedRadius(frame));
    }

    void detectsSizesInLinearLight()
    {
        Shot shot;
        shot.curve = Shot::Curve::Srgb;
        shot.blur = 1.5;
        for (int side = 0; side < 2; ++side) {
            std::swap(shot.partLight, shot.groundLight);
            QVERIFY(std::abs(detectedRadius(frameOf(shot)) - 25) < 0.1);
        }
    }

    void doubtsAClippedEdge()
    {
        // Overexposure makes a hole look smaller, here by about as much as it is too wide.
        Bracket wide;
        wide.holes[0].radius = 4.15;
        Shot shot;
        shot.blur = 1;
        for (const double gamma : {1.0, 2.2}) {
            for (const double light : {1.3, 2.0, 4.0}) {
                shot.gamma = gamma;
                shot.partLight = light;
                const Inspection inspection = inspected(frameOf(shot, wide));
                const Measurement hole = holeOf(inspection);
                qInfo("gamma %.1f, light %.1f: %.3f, uncertainty %.3f", gamma, light, hole.value,
                      hole.uncertainty.value_or(0));
                QVERIFY(!inspection.checks[0].passes);
                QVERIFY(std::abs(hole.value - 8.3) < 2 * hole.uncertainty.value_or(0));
            }
        }
    }

    void passesADrawingInBlackAndWhite()
    {
        Shot shot;
        shot.partLight = 0;
        shot.groundLight = 1;
        shot.noise = 0;
        for (const double blur : {0.01, 0.8}) {
            shot.blur = blur;
            const Inspection inspection = inspected(frameOf(shot));
            QVERIFY(inspection.passes);
            QVERIFY(std::abs(holeOf(inspection).value - 8) < 0.03);
        }
    }

    void doubtsAChamferedEdge()
    {
        // Too small, but the middle or the top of its chamfer would pass.
        Bracket narrow;
        narrow.holes[0].radius = 3.8;
        Shot shot;
        for (const double chamfer : {1.5, 2.0, 3.0}) {
            shot.chamfer = chamfer;
            const Inspection inspection = inspected(frameOf(shot, narrow));
            const Measurement hole = holeOf(inspection);
            qInfo("chamfer %.1f: %.3f, uncertainty %.3f", chamfer, hole.value, hole.uncertainty.value_or(0));
            QVERIFY(!inspection.checks[0].passes);
            QVERIFY(std::abs(hole.value - 7.6) < 2 * hole.uncertainty.value_or(0));
        }
    }

    void passesNoHoleThatAShadowMakesLookRight()
    {
        Bracket wide;
        Shot shot;
        std::swap(shot.partLight, shot.groundLight);
        shot.shadowDepth = 0.6;
        for (const double offset : {1.0, 2.0, 4.0, 7.0}) {
            shot.shadowOffset = {offset, 0};
            for (const double radius : {4.1, 4.2, 4.35}) {
                wide.holes[0].radius = radius;
                QVERIFY2(!inspected(frameOf(shot, wide)).checks.at(0).passes,
                         qPrintable(QString("%1 %2").arg(offset).arg(radius)));
            }
        }
    }

    void measuresADeepPictureAtItsOwnDepth()
    {
        // The white point clips the 8-bit picture that the detector sees.
        Shot shot;
        shot.blur = 1.5;
        shot.noise = 0.2;
        cv::Mat samples;
        shot.levels({{Bracket(), {{}, 25}}}).convertTo(samples, CV_16U, 4095);
        Plan plan = m_plan;
        plan.params.levels.white = 1500;
        const Inspection inspection = m_analyzer.inspect(frameFromMat(samples), plan).inspection.value_or(Inspection());
        QVERIFY(inspection.passes);
        QVERIFY(std::abs(holeOf(inspection).value - 8) < 0.01);
    }
};

QTEST_APPLESS_MAIN(LightTest)
#include "light_test.moc"
