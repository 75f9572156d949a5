#include "tests/core/shapes/straight.h"

#include <algorithm>

using namespace houghscope;
using namespace houghscope::test;

/// Where segments end and join, with random geometry.
class SegmentsTest : public QObject {
    Q_OBJECT

private slots:
    static void initTestCase_data() { addSeeds(); }

    static void sidesOfPolygons()
    {
        for (const int count : {3, 4, 6}) {
            Scene scene = seededScene(frame, dark);
            const double radius = scene.random(60, 170);
            const auto corners = scene.polygon(middle, radius, count, scene.random(0, 360), bright);
            scene.addNoise(3);
            std::vector<Segment> sides(corners.size());
            for (std::size_t i = 0; i < corners.size(); ++i)
                sides[i] = {corners[i], corners[(i + 1) % corners.size()]};
            VERIFY_MATCH(segmentsIn(scene), sides, 3);
        }
    }

    static void aStrokeIsOneSegment()
    {
        Scene scene = seededScene(frame, bright);
        const double theta = scene.random(0, 180);
        const Segment stroke = segmentAlong(middle, theta, scene.random(30, 330));
        scene.stroke(stroke.from, stroke.to, scene.random(1, 5.5), dark);
        VERIFY_MATCH(segmentsIn(scene), {stroke}, 2);
        QCOMPARE(segmentsIn(scene, "--stroke-width 0").size(), 2U);
        QVERIFY(segmentsIn(scene, "--segment-length 340").empty());
    }

    static void roundEndsDoNotMakeASideAnArc()
    {
        Scene scene = seededScene({640, 300}, dark);
        const Segment axis = segmentAlong(scene.near({320, 150}, 5), scene.random(85, 95), 300);
        const double radius = scene.random(75, 90);
        scene.stroke(axis.from, axis.to, 2 * radius, bright);
        scene.disc(axis.from, radius, bright);
        scene.disc(axis.to, radius, bright);
        QCOMPARE(segmentsIn(scene, "--segment-length 290").size(), 2U);
    }

    static void aWideStrokeAmongCrowdedDashes()
    {
        Scene scene = seededScene({320, 240}, dark);
        int dashes = 0;
        for (int y = 4; y < 236; y += 5) {
            for (int x = 4; x < 300; x += 18, ++dashes)
                scene.stroke({1.0 * x, y + 0.5}, {x + 14.0, y + 0.5}, 2, bright);
        }
        const auto found = segmentsIn(scene, "--stroke-width 64 --blur 3 --segment-gap 0 --segment-length 8");
        QVERIFY(std::abs(std::ssize(found) - dashes) < dashes / 10);
    }

    static void gapsAreBridgedOnRequest()
    {
        Scene scene = seededScene(frame, bright);
        const Segment whole = segmentAlong(middle, scene.random(0, 180), 290);
        const Point along = normalized(whole.to - whole.from);
        std::vector<Segment> dashes;
        for (int i = 0; i < 6; ++i) {
            dashes.push_back({whole.from + 50.0 * i * along, whole.from + (50.0 * i + 40) * along});
            scene.stroke(dashes.back().from, dashes.back().to, 3, dark);
        }
        VERIFY_MATCH(segmentsIn(scene), dashes, 2);
        VERIFY_MATCH(segmentsIn(scene, "--segment-gap 14"), {whole}, 2);
    }

    static void strokesRunThroughCrossings()
    {
        Scene scene = seededScene(frame, bright);
        const double theta = scene.random(0, 180);
        const std::vector strokes{segmentAlong(middle, theta, 300),
                                  segmentAlong(scene.near(middle, 20), theta + 90, 260)};
        for (const Segment& stroke : strokes)
            scene.stroke(stroke.from, stroke.to, 2, dark);
        VERIFY_MATCH(segmentsIn(scene), strokes, 2);
    }
};

QTEST_APPLESS_MAIN(SegmentsTest)
#include "segments_test.moc"
