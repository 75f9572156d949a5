#include "core/geometry.h"
#include "tests/core/shapes/discs.h"

using namespace houghscope;
using namespace houghscope::test;

/// Circles that touch, overlap or come in great numbers.
class CrowdsTest : public QObject {
    Q_OBJECT

private slots:
    static void initTestCase_data() { addSeeds(); }

    static void touching()
    {
        Scene scene = seededScene({260, 260}, bright);
        const double radius = scene.random(12, 35);
        const Point centre = scene.near({130, 130}, 3);
        const Point arm = 2 * radius * randomDirection(scene);
        std::vector<Circle> discs;
        for (const Point offset : {Point{}, arm, 0.5 * arm + std::sqrt(0.75) * perpendicular(arm), -1 * arm})
            discs.push_back(addDisc(scene, centre + offset, radius, dark));
        VERIFY_MATCH(circlesIn(scene), discs, 0.4);
    }

    static void overlapping()
    {
        Scene scene = seededScene({260, 260}, dark);
        const Point arm = scene.random(23, 32) * randomDirection(scene);
        const std::vector discs{addDisc(scene, Point{130, 130} + arm, scene.random(36, 44), bright),
                                addDisc(scene, Point{130, 130} - arm, scene.random(36, 44), bright)};
        VERIFY_MATCH(circlesIn(scene), discs, 0.3);
    }

    static void aCrowdOfSoftUnevenSpots()
    {
        Scene scene = seededScene({400, 320}, 70);
        std::vector<Circle> spots;
        for (int y = 20; y < 320; y += 40) {
            for (int x = 20; x < 400; x += 40) {
                const Circle spot{scene.near({1.0 * x, 1.0 * y}, 4), scene.random(8, 13)};
                scene.oval(spot.centre, spot.radius, scene.random(0.85, 1), scene.random(0, 180),
                           scene.random(130, 200));
                spots.push_back(spot);
            }
        }
        scene.addTexture({0, 0, 400, 320}, 8);
        scene.blur(1.8);
        scene.addNoise(3);
        VERIFY_MATCH(circlesIn(scene), spots, 1);
    }

    static void thousands()
    {
        Scene scene = seededScene({800, 800}, dark);
        const auto discs = addDiscs(scene, 16, 4, 5.5, bright);
        VERIFY_MATCH(circlesIn(scene, "--max-circles 0"), discs, 0.3);
        const Result cut = detect(scene.picture(), "--find circles");
        QCOMPARE(cut.shapes<Circle>().size(), 2000U);
        QCOMPARE(cut.warnings.at(0), "kept the 2000 strongest of 2500 circles; raise max-circles for more");
    }

    static void aCrowdOfStonesOnAGrid()
    {
        Scene scene = seededScene({260, 260}, 180);
        const double pitch = scene.random(17, 22);
        std::vector<Circle> stones;
        for (const Point crossing : addGrid(scene, pitch)) {
            if (const double draw = scene.random(0, 1); draw < 0.35)
                stones.push_back(addDisc(scene, crossing, 0.46 * pitch, draw < 0.17 ? 30 : 240));
        }
        scene.addNoise(2);
        VERIFY_MATCH(circlesIn(scene, "--radius-min 6 --radius-max 12"), stones, 1);
        QCOMPARE_GE(10 * circlesIn(scene).size(), 9 * stones.size());
    }

    static void outlinesAmongTouchingDiscs()
    {
        Scene scene = seededScene({300, 300}, 250);
        constexpr double pitch = 24;
        std::vector<Circle> stones;
        for (const Point crossing : addGrid(scene, pitch)) {
            const double draw = scene.random(0, 1);
            if (draw < 0.4)
                stones.push_back(addDisc(scene, crossing, 0.49 * pitch, 35));
            if (draw < 0.2)
                stones.back().radius = addDisc(scene, crossing, 0.49 * pitch - 1, 250).radius + 0.5;
        }
        VERIFY_MATCH(circlesIn(scene, "--radius-min 8 --radius-max 16"), stones, 1);
    }

    static void thinRingsAroundMarks()
    {
        Scene scene = seededScene({210, 126}, 240);
        std::vector<Circle> rings = addDiscs(scene, 21, 6, 7.5, 240);
        for (const Circle& ring : rings) {
            const Point arm = 3 * randomDirection(scene);
            scene.ring(ring.centre, ring.radius, 1, 60);
            scene.stroke(ring.centre - arm, ring.centre + arm, 1, 60);
        }
        VERIFY_MATCH(circlesIn(scene, "--radius-min 5 --radius-max 9"), rings, 0.6);
    }
};

QTEST_APPLESS_MAIN(CrowdsTest)
#include "crowds_test.moc"
