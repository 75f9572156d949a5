#include "core/geometry.h"
#include "tests/core/shapes/discs.h"

using namespace houghscope;
using namespace houghscope::test;

/// Every kind of circle, with random geometry and, unless the kind needs a flag, the default parameters.
class CirclesTest : public QObject {
    Q_OBJECT

private slots:
    static void initTestCase_data() { addSeeds(); }

    static void cleanDiscsWithinATenthOfAPixel()
    {
        for (const auto& [background, gray] : {std::pair{dark, bright}, {bright, dark}}) {
            Scene scene = seededScene({400, 300}, background);
            const auto discs = addDiscs(scene, 100, 5, 44, gray);
            VERIFY_MATCH(circlesIn(scene), discs, 0.1);
        }
    }

    static void tiny()
    {
        Scene scene = seededScene({150, 60}, dark);
        const auto discs = addDiscs(scene, 30, 2, 6, bright);
        VERIFY_MATCH(circlesIn(scene), discs, 0.35);
    }

    static void everyScaleInOneRun()
    {
        Scene scene = seededScene({1500, 1100}, dark);
        std::vector<Circle> discs;
        for (const auto& [x, radius] : {std::pair{30.0, 3.0}, {80.0, 12.0}, {220.0, 70.0}, {950.0, 450.0}}) {
            const Point centre = scene.near({x, 550}, 5);
            discs.push_back(addDisc(scene, centre, radius * scene.random(0.9, 1.1), bright));
        }
        VERIFY_MATCH(circlesIn(scene), discs, 0.25);
    }

    static void smallCrop()
    {
        Scene scene = seededScene({35, 33}, 110);
        const Point centre = scene.near({17, 16}, 2);
        const Circle ball = addDisc(scene, centre, scene.random(9, 13), 20);
        scene.addNoise(4);
        VERIFY_MATCH(circlesIn(scene), {ball}, 0.3);
    }

    static void widerThanTheFrame()
    {
        Scene scene = seededScene({640, 480}, dark);
        const Point centre = scene.near({320, 240}, 10);
        const Circle disc = addDisc(scene, centre, scene.random(250, 290), bright);
        VERIFY_MATCH(circlesIn(scene), {disc}, 0.2);
    }

    static void concentric()
    {
        Scene scene = seededScene({460, 460}, dark);
        const Point centre = scene.near({230, 230}, 5);
        std::vector<Circle> rings;
        for (double radius = 215; radius > 6;) {
            rings.push_back(addDisc(scene, centre, radius, rings.size() % 2 == 0 ? bright : dark));
            radius -= scene.random(7, 16);
        }
        VERIFY_MATCH(circlesIn(scene), rings, 0.3);
        VERIFY_MATCH(circlesIn(scene, "--nested outer"), {rings.front()}, 0.3);
        QCOMPARE(circlesIn(scene, "--nested strongest").size(), 1U);
        QCOMPARE(circlesIn(scene, "--circle-distance 10").size(), 1U);
    }

    static void closeRings()
    {
        Scene scene = seededScene({256, 256}, dark);
        const Point centre = scene.near({128, 128}, 5);
        const double radius = scene.random(30, 110);
        const std::vector rings{addDisc(scene, centre, radius + 5, bright), addDisc(scene, centre, radius, dark)};
        VERIFY_MATCH(circlesIn(scene), rings, 0.3);
    }

    static void theOuterCircleIsKeptEvenIfItIsWeaker()
    {
        Scene scene = seededScene({240, 240}, dark);
        const Point centre = scene.near({120, 120}, 3);
        const Circle outer = addDisc(scene, centre, 90, 120);
        scene.halfPlane(lineThrough({95, 120}, 0), dark);
        scene.disc(centre, 20, 240);
        QCOMPARE(circlesIn(scene).size(), 2U);
        VERIFY_MATCH(circlesIn(scene, "--nested outer"), {outer}, 0.2);
    }

    static void partlyHidden()
    {
        Scene scene = seededScene({240, 240}, dark);
        const Circle disc = addDisc(scene, scene.near({120, 120}, 3), 60, bright);
        const Line cover = lineThrough(disc.centre, scene.random(0, 360));
        scene.halfPlane({cover.rho - scene.random(0.35, 0.7) * disc.radius, cover.thetaDeg}, 120);
        const auto found = circlesIn(scene);
        VERIFY_MATCH(found, {disc}, 0.3);
        QVERIFY(found.front().score > 0.55 && found.front().score < 0.8);
        QVERIFY(circlesIn(scene, "--circle-score 0.85").empty());
    }

    static void slightlyOval()
    {
        Scene scene = seededScene({240, 240}, bright);
        const Circle mean{scene.near({120, 120}, 5), scene.random(15, 90)};
        const double ratio = scene.random(0.82, 0.95);
        scene.oval(mean.centre, mean.radius, ratio, scene.random(0, 180), dark);
        VERIFY_MATCH(circlesIn(scene), {mean}, 0.02 * mean.radius);
    }

    static void cutByTheBorder()
    {
        Scene scene = seededScene({260, 200}, dark);
        const std::vector discs{addDisc(scene, scene.near({25, 80}, 6), 50, bright),
                                addDisc(scene, scene.near({180, 180}, 5), 40, bright)};
        VERIFY_MATCH(circlesIn(scene), discs, 0.3);
    }

    static void centredOutside()
    {
        Scene scene = seededScene({200, 220}, dark);
        const Point centre = scene.near({-12, 110}, 6);
        const Circle disc = addDisc(scene, centre, scene.random(50, 90), bright);
        VERIFY_MATCH(circlesIn(scene, "--circle-score 0.3"), {disc}, 0.6);
    }

    static void noisy()
    {
        Scene scene = seededScene({400, 300}, 80);
        const auto discs = addDiscs(scene, 100, 10, 40, 170);
        scene.addNoise(22);
        VERIFY_MATCH(circlesIn(scene), discs, 0.5);
    }

    static void faint()
    {
        Scene scene = seededScene({400, 300}, 110);
        const auto discs = addDiscs(scene, 100, 12, 40, 119);
        scene.addNoise(2);
        VERIFY_MATCH(circlesIn(scene), discs, 0.5);
    }

    static void blurred()
    {
        Scene scene = seededScene({450, 300}, dark);
        const auto discs = addDiscs(scene, 150, 35, 55, bright);
        scene.blur(scene.random(3, 6));
        scene.addNoise(2);
        VERIFY_MATCH(circlesIn(scene), discs, 1.0);
    }

    static void unevenlyLit()
    {
        Scene scene = seededScene({500, 200}, 220);
        const auto discs = addDiscs(scene, 100, 15, 40, 100);
        scene.shade(0.08);
        scene.addNoise(1.5);
        VERIFY_MATCH(circlesIn(scene), discs, 0.4);
    }

    static void aPenOutlineIsOneCircle()
    {
        Scene scene = seededScene({300, 300}, 235);
        const Circle middle{scene.near({150, 150}, 5), scene.random(15, 130)};
        scene.ring(middle.centre, middle.radius, scene.random(1, 3.5), dark);
        VERIFY_MATCH(circlesIn(scene), {middle}, 0.2);
        QCOMPARE(circlesIn(scene, "--stroke-width 0").size(), 2U);
    }

    static void polygonsAreNotCircles()
    {
        Scene scene = seededScene({720, 180}, dark);
        for (int corners = 3; corners <= 6; ++corners) {
            const double radius = scene.random(14, 80);
            scene.polygon({180.0 * corners - 450, 90}, radius, corners, scene.random(0, 360), bright);
        }
        VERIFY_MATCH(circlesIn(scene), std::vector<Circle>(), 0);
    }

    static void textureIsNotCircles()
    {
        Scene scene = seededScene({400, 300}, 128);
        scene.addTexture({0, 0, 400, 300}, 25);
        const Circle disc = addDisc(scene, scene.near({200, 150}, 50), 30, 230);
        VERIFY_MATCH(circlesIn(scene), {disc}, 0.3);
    }

    static void polarityAndRadiusRange()
    {
        Scene scene = seededScene({240, 120}, 128);
        const Circle light = addDisc(scene, scene.near({60, 60}, 5), 20, 220);
        const Circle deep = addDisc(scene, scene.near({170, 60}, 5), 40, 30);
        VERIFY_MATCH(circlesIn(scene, "--polarity bright"), {light}, 0.1);
        VERIFY_MATCH(circlesIn(scene, "--polarity dark"), {deep}, 0.1);
        VERIFY_MATCH(circlesIn(scene, "--radius-min 20 --radius-max 20"), {light}, 0.1);
        VERIFY_MATCH(circlesIn(scene, "--radius-min 22"), {deep}, 0.1);
        VERIFY_MATCH(circlesIn(scene, "--region rect:0,0,110,119"), {light}, 0.1);
        VERIFY_MATCH(circlesIn(scene, "--exclude ellipse:20,20,100,100"), {deep}, 0.1);
        VERIFY_MATCH(circlesIn(scene, "--region polygon:110,-200,110,300,400,60"), {deep}, 0.1);
    }

    static void differingInColourOnly()
    {
        Scene scene = seededScene({120, 120}, 0);
        const Point centre = scene.near({60, 60}, 5);
        const Circle disc = addDisc(scene, centre, scene.random(20, 40), 100);
        const cv::Mat cover = scene.picture();
        cv::Mat picture;
        cv::merge(std::vector<cv::Mat>{cover * 0 + 128, 128 - cover * (0.299 / 0.587), 128 + cover}, picture);
        QVERIFY(detect(picture, "--find circles --channel blue").shapes<Circle>().empty());
        for (const char* channel : {"gray", "red", "green", "saturation"})
            VERIFY_MATCH(detect(picture, std::string("--find circles --channel ") + channel).shapes<Circle>(), {disc},
                         0.3);
    }

    static void aLimitOnTheRadiusInventsNothing()
    {
        Scene scene = seededScene({200, 200}, 90);
        const Point centre = scene.near({100, 100}, 5);
        scene.disc(centre + Point{2, 2}, 27, 60);
        scene.oval(centre, 27, 0.93, scene.random(0, 180), bright);
        scene.addNoise(3);
        QCOMPARE(circlesIn(scene).size(), 1U);
        for (const char* flags : {"--radius-min 30", "--radius-max 24"})
            VERIFY_MATCH(circlesIn(scene, flags), std::vector<Circle>(), 0);
    }

    static void theClassicVote()
    {
        Scene scene = seededScene({240, 160}, dark);
        const auto discs = addDiscs(scene, 80, 4, 35, bright);
        VERIFY_MATCH(circlesIn(scene, "--circle-method classic"), discs, 0.15);
    }

    static void binaryEdgeMaps()
    {
        Scene scene = seededScene({260, 160}, 0);
        std::vector<Circle> rings;
        for (const auto& [x, largest] : {std::pair{25, 15}, {160, 70}}) {
            const Point centre = scene.near({1.0 * x, 80}, 1);
            rings.push_back({centre, scene.random(0.4 * largest, largest)});
            scene.ring(centre, rings.back().radius, 1, 1);
        }
        // Rounding leaves 0 and 1.
        const cv::Mat edges = scene.picture();
        for (const char* method : {"classic", "gradient"})
            VERIFY_MATCH(
                detect(edges, std::string("--find circles --edges input --circle-method ") + method).shapes<Circle>(),
                rings, 0.3);
    }

    /// Half the size, the lines run together.
    static void aSeamedBallOnAStreakedGround()
    {
        Scene scene = seededScene({200, 200}, 200);
        const Circle ball{scene.near({100, 100}, 5), scene.random(15, 20)};
        for (int i = 0; i < 60; ++i) {
            const Point from = scene.near(ball.centre, 60);
            scene.stroke(from, from + 30 * randomDirection(scene), 1.5, dark);
        }
        scene.disc(ball.centre, ball.radius, 200);
        scene.ring(ball.centre, ball.radius, 1, 120);
        for (int i = 0; i < 3; ++i) {
            const Point arm = ball.radius * randomDirection(scene);
            scene.stroke(ball.centre - arm, ball.centre + arm, 1, 120);
        }
        VERIFY_MATCH(circlesIn(scene), {ball}, ball.radius / 10);
    }

    static void aWideStrokeIsOneCircleIfAskedFor()
    {
        Scene scene = seededScene({200, 200}, 235);
        const Circle middle{scene.near({100, 100}, 5), scene.random(40, 80)};
        scene.ring(middle.centre, middle.radius, scene.random(9, 14), dark);
        QCOMPARE(circlesIn(scene).size(), 2U);
        VERIFY_MATCH(circlesIn(scene, "--stroke-width 16"), {middle}, 0.2);
    }

    static void faintBesideStrongAndBusy()
    {
        Scene scene = seededScene({480, 200}, 120);
        scene.addTexture({0, 0, 160, 200}, 40);
        scene.polygon({330, 150}, 40, 4, scene.random(0, 90), 250);
        const std::vector discs{addDisc(scene, scene.near({270, 60}, 9), 18, 113),
                                addDisc(scene, scene.near({390, 70}, 9), 22, 127)};
        scene.addNoise(1);
        VERIFY_MATCH(circlesIn(scene), discs, 0.5);
    }

    static void oneCircleInARangeIsTheBestCandidate()
    {
        Scene scene = seededScene({300, 300}, 10);
        const Circle moon = addDisc(scene, scene.near({150, 150}, 5), scene.random(95, 120), bright);
        scene.disc(moon.centre + 0.8 * moon.radius * randomDirection(scene), 1.45 * moon.radius, 10);
        QVERIFY(circlesIn(scene, "--circle-score 0.5").empty());
        VERIFY_MATCH(circlesIn(scene, "--radius-min 90 --radius-max 125 --max-circles 1"), {moon}, 1);
    }

    static void aRingOfSinglePixels()
    {
        for (int radius = 5; radius <= 14; ++radius) {
            Scene scene = seededScene({64, 48}, 0);
            const cv::Point centre(static_cast<int>(scene.random(20, 44)), static_cast<int>(scene.random(20, 28)));
            cv::Mat edges = scene.picture();
            edges.forEach<std::uint8_t>([&](std::uint8_t& pixel, const int* at) {
                pixel = std::lround(std::hypot(at[1] - centre.x, at[0] - centre.y)) == radius ? 255 : 0;
            });
            const Circle ring{{1.0 * centre.x, 1.0 * centre.y}, 1.0 * radius};
            VERIFY_MATCH(detect(edges, "--find circles --edges input").shapes<Circle>(), {ring}, 0.5);
        }
    }

    static void textureOfAnyGrainIsNotCircles()
    {
        Scene scene = seededScene({480, 360}, 128);
        scene.addTexture({0, 0, 480, 360}, 100);
        scene.blur(scene.random(0.5, 8));
        scene.addNoise(2);
        VERIFY_MATCH(circlesIn(scene), std::vector<Circle>(), 0);
    }

    static void theRadiusErrorMatchesTheScatter()
    {
        for (const auto& [radius, sigma] : {std::pair{12.0, 6.0}, {35.0, 14.0}}) {
            const int pitch = static_cast<int>(2 * radius) + 16;
            Scene scene = seededScene({12 * pitch, 12 * pitch}, 80);
            addDiscs(scene, pitch, radius, radius, 180);
            scene.addNoise(sigma);
            std::vector<cv::Vec2d> measures;
            for (const Circle& circle : circlesIn(scene))
                measures.emplace_back(circle.radius, circle.radiusError);
            QCOMPARE(measures.size(), 144U);
            cv::Scalar mean;
            cv::Scalar scatter;
            cv::meanStdDev(measures, mean, scatter);
            QVERIFY2(std::abs(mean[1] / scatter[0] - 1) < 0.3,
                     qPrintable(QString("%1 for %2").arg(mean[1]).arg(scatter[0])));
        }
    }
};

QTEST_APPLESS_MAIN(CirclesTest)
#include "circles_test.moc"
