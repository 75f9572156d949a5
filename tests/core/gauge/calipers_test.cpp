#include "core/gauge/calipers.h"
#include "tests/support/pictures.h"
#include "tests/support/scene.h"

#include <QTest>

using namespace houghscope;
using namespace houghscope::test;

namespace {

constexpr double caliperX = 40;

/// Of calipers that point to the right, on every other row from 10 to 68.
CaliperReadings readingsOf(Scene scene, double blur)
{
    scene.blur(blur);
    const Frame frame = toFrame(scene.picture());
    std::vector<Caliper> calipers;
    for (int y = 10; y < 70; y += 2)
        calipers.push_back({{caliperX, 1.0 * y}, {1, 0}});
    return readCalipers(LightPicture(frame, Channel::Gray, 1), calipers, blur);
}

Scene step(double offset, double left, double right)
{
    Scene scene({80, 80}, left, 1);
    scene.paint([offset](Point at) { return caliperX + offset - at.x; }, right);
    return scene;
}

} // namespace

class CalipersTest : public QObject {
    Q_OBJECT

private slots:
    static void findAStepBetweenPixels()
    {
        for (const double blur : {0.8, 2.0}) {
            for (const double offset : {-1.3, 0.0, 0.25, 0.5, 1.8}) {
                const CaliperReadings readings = readingsOf(step(offset, 40, 210), blur);
                QCOMPARE(readings.foundCount(), 30U);
                const EdgeReading edge = readings.edges.front().value_or(EdgeReading());
                QVERIFY2(std::abs(edge.offset - offset) < 0.05, qPrintable(QString::number(edge.offset - offset)));
                QVERIFY(std::abs(edge.drift) < 0.1);
            }
        }
    }

    static void tellTheSidesApart()
    {
        QCOMPARE(readingsOf(step(0, 40, 210), 1).polarity, EdgePolarity::Dark);
        QCOMPARE(readingsOf(step(0, 210, 40), 1).polarity, EdgePolarity::Bright);
    }

    static void takeTheMiddleOfAStroke()
    {
        Scene scene({80, 80}, 210, 1);
        scene.stroke({caliperX + 0.4, -5}, {caliperX + 0.4, 85}, 2, 40);
        const CaliperReadings readings = readingsOf(scene, 0.8);
        QCOMPARE(readings.polarity, EdgePolarity::Stroke);
        QVERIFY(std::abs(readings.edges.front().value_or(EdgeReading()).offset - 0.4) < 0.05);
    }

    static void findNothingWhereTheEdgeIsMissing()
    {
        Scene scene = step(0, 40, 210);
        scene.disc({caliperX, 40}, 12, 210);
        const CaliperReadings readings = readingsOf(scene, 1);
        QVERIFY(readings.edges.front() && readings.edges.back());
        QVERIFY(!readings.edges.at(15));
    }
};

QTEST_GUILESS_MAIN(CalipersTest)
#include "calipers_test.moc"
