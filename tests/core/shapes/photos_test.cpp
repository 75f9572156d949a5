#include "core/geometry.h"
#include "tests/core/shapes/seeded.h"

#include <cmath>

using namespace houghscope;
using namespace houghscope::test;

namespace {

/// As JPEG does it, at a middling quality. The sides must be multiples of 8.
cv::Mat compressed(const cv::Mat1d& picture)
{
    constexpr int side = 8;
    for (int y = 0; y < picture.rows; y += side) {
        for (int x = 0; x < picture.cols; x += side) {
            cv::Mat1d block = picture({x, y, side, side});
            cv::dct(block, block);
            for (int i = 0; i < side * side; ++i) {
                const int step = 4 + 2 * (i / side + i % side);
                block(i / side, i % side) = step * std::round(block(i / side, i % side) / step);
            }
            cv::idct(block, block);
        }
    }
    return cv::Mat1b(picture);
}

} // namespace

/// What cameras do to shapes, at the default parameters.
class PhotosTest : public QObject {
    Q_OBJECT

private slots:
    static void initTestCase_data() { addSeeds(); }

    static void aSoftGrainyRuleOfManyPixelsIsOneLineAndOneSegment()
    {
        Scene scene = seededScene({2400, 500}, 150);
        const Segment rule{scene.near({200, 150}, 30), scene.near({2200, 350}, 30)};
        scene.stroke(rule.from, rule.to, 12, 110);
        scene.blur(5);
        scene.addNoise(8);
        const Result result = detect(scene.picture(), "--find lines,segments");
        const Point middle = 0.5 * (rule.from + rule.to);
        const Point along = rule.to - rule.from;
        VERIFY_MATCH(result.shapes<Line>(), {lineThrough(middle, 90 + toDegrees(std::atan2(along.y, along.x)))}, middle,
                     1, 0.1);
        QCOMPARE(result.shapes<Segment>().size(), 1U);
        QVERIFY(std::abs(lengthOf(result.shapes<Segment>().front()) - lengthOf(rule)) < 40);
    }

    static void theBandsOfACompressedSkyAreNoSegments()
    {
        Scene scene = seededScene({480, 360}, 0);
        cv::Mat1d sky(360, 480);
        const double slope = scene.random(0.2, 0.5);
        for (int y = 0; y < sky.rows; ++y)
            sky.row(y) = y < 300 ? 3 * std::floor((90 + slope * y) / 3) : 30;
        VERIFY_MATCH(detect(compressed(sky), "--find segments").shapes<Segment>(), {Segment{{0, 299.5}, {479, 299.5}}},
                     3);
    }

    static void aSharpEdgeOfManyPixelsKeepsItsPrecision()
    {
        Scene scene = seededScene({2400, 500}, 60);
        const Point middle = scene.near({1200, 250}, 30);
        const Line edge = lineThrough(middle, scene.random(85, 95));
        scene.halfPlane(edge, 190);
        VERIFY_MATCH(detect(scene.picture(), "--find lines").shapes<Line>(), {edge}, middle, 0.05, 0.005);
    }

    static void aPaleEdgeOutlastsCompression()
    {
        Scene scene = seededScene({400, 400}, 199);
        const Point middle = scene.near({200, 200}, 20);
        const Line edge = lineThrough(middle, scene.random(6, 11));
        scene.halfPlane(edge, 206);
        scene.addNoise(1.5);
        VERIFY_MATCH(detect(compressed(scene.picture()), "--find lines").shapes<Line>(), {edge}, middle, 0.5, 0.3);
    }

    static void aCoinIsMeasuredWithoutItsShadow()
    {
        Scene scene = seededScene({160, 160}, 205);
        const Circle coin{scene.near({80, 80}, 5), scene.random(26, 40)};
        scene.disc(coin.centre + 7 * unitVector(scene.random(0, 360)), coin.radius, 95);
        scene.blur(1.5);
        scene.disc(coin.centre, coin.radius, 160);
        scene.addNoise(2);
        VERIFY_MATCH(detect(scene.picture(), "--find circles").shapes<Circle>(), {coin}, 0.5);
    }

    static void foamIsCountedThoughNeighboursHideMostOfEachRim()
    {
        Scene scene = seededScene({420, 420}, 190);
        const double radius = scene.random(40, 55);
        const Circle middle{scene.near({210, 210}, 5), radius};
        std::vector bubbles{middle};
        for (const double turn = scene.random(0, 60); bubbles.size() <= 6;)
            bubbles.push_back(
                {middle.centre + 2 * radius * unitVector(turn + 60.0 * static_cast<double>(bubbles.size())), radius});
        for (const Circle& bubble : bubbles) {
            scene.disc(bubble.centre, radius, 60);
            scene.disc(bubble.centre, 0.45 * radius, 170);
        }
        scene.blur(3.5);
        scene.addNoise(2);
        VERIFY_MATCH(detect(scene.picture(), "--find circles --nested outer").shapes<Circle>(), bubbles, 1.5);
    }
};

QTEST_APPLESS_MAIN(PhotosTest)
#include "photos_test.moc"
