#include "core/levels.h"
#include "tests/app/support.h"

#include <cmath>
#include <random>

using namespace houghscope;
using namespace houghscope::test;

namespace {

constexpr Levels sixteenBits{0, 65'535};

/// 400 x 300, on a ground of 1000.
DeepPicture scene(double noise, const std::function<double(Point)>& light)
{
    DeepPicture picture;
    picture.size = {400, 300};
    picture.nominal = sixteenBits;
    float* sample = picture.allocate();
    std::mt19937 random(1);
    std::normal_distribution<double> normal;
    for (int y = 0; y < 300; ++y) {
        for (int x = 0; x < 400; ++x)
            *sample++ = static_cast<float>(1000 + light({1.0 * x, 1.0 * y}) + noise * normal(random));
    }
    return picture;
}

double disc(Point at, double radius)
{
    return std::clamp(radius + 0.5 - distance(at, {201, 151}), 0.0, 1.0);
}

double hotPixel(Point at)
{
    return at.x == 30 && at.y == 40 ? 60'000 : 0;
}

/// The disc on a ground of 1000, 180 above it, with a hot pixel.
QByteArray dimPgm(bool asText)
{
    QByteArray bytes = QByteArray(asText ? "P2" : "P5") + "\n# dim\n160 120\n65535\n";
    const QImage picture = discPicture();
    for (int pixel = 0; pixel < 160 * 120; ++pixel) {
        const int value = pixel == 9 ? 60'000 : 960 + picture.constScanLine(pixel / 160)[pixel % 160];
        bytes += asText ? QByteArray::number(value) + '\n'
                        : QByteArray::fromHex(QByteArray::number(value, 16).rightJustified(4, '0'));
    }
    return bytes;
}

} // namespace

class LevelsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    static void hotAndDeadPixelsChangeNothing()
    {
        for (const double noise : {0, 4}) {
            for (const bool isRing : {false, true}) {
                const auto shape = [=](Point at) { return 60 * (disc(at, 40) - (isRing ? disc(at, 38) : 0)); };
                const auto faulty = [&](Point at) { return shape(at) + hotPixel(at) - hotPixel({at.y, at.x}) / 60; };
                const Levels clean = usedRange(scene(noise, shape));
                QCOMPARE(usedRange(scene(noise, faulty)), clean);
                QVERIFY(clean.white >= 1060 && clean.white < 1080 && clean.black > 980);
            }
        }
    }

    static void starsLeaveADimPictureItsContrast()
    {
        const Levels range = usedRange(scene(4, [](Point at) {
            const double offset = std::hypot(std::fmod(at.x, 97) - 40, std::fmod(at.y, 73) - 30);
            return 20'000 * std::exp(-offset * offset / (2 * 1.5 * 1.5));
        }));
        QVERIFY2(range.white < 1200, qPrintable(QString::number(range.white)));
    }

    static void aLoneSmallOrThinShapeIsNotClipped()
    {
        QVERIFY(usedRange(scene(4, [](Point at) { return 3000 * disc(at, 4); })).white > 4000);
        QVERIFY(usedRange(scene(4, [](Point at) { return 3000 * (disc(at, 31) - disc(at, 30)); })).white > 3800);
        QVERIFY(usedRange(scene(4, [](Point at) { return -900 * disc(at, 4); })).black < 100);
    }

    static void aBorderWithoutDataChangesNothing()
    {
        for (const double fill : {-9999.0, 0.0, 65'535.0, -3.4e38}) {
            const Levels range =
                usedRange(scene(0, [=](Point at) { return at.x < 30 ? fill - 1000 : 60 * disc(at, 40); }));
            QCOMPARE(range, (Levels{1000, 1060}));
        }
        // A black ground is not one, though what lies on it has little contrast.
        QCOMPARE(usedRange(scene(0, [](Point at) { return disc(at, 40) > 0.5 ? at.x / 100 : -1000; })).black, 0);
    }

    static void anOrdinaryPhotoIsNotStretched()
    {
        QCOMPARE(autoLevels({9000, 50'000}, sixteenBits), sixteenBits);
        QCOMPARE(autoLevels({9000, 30'000}, sixteenBits), (Levels{9000, 30'000}));
        QCOMPARE(autoLevels({700, 700}, sixteenBits), sixteenBits);
        QCOMPARE(autoLevels({0, 4}, {0, 1}), (Levels{0, 4}));
    }

    static void whatIsNotANumberIsBlack()
    {
        const DeepPicture picture = scene(0, [](Point at) {
            return at.y < 100 ? std::array<double, 2>{NAN, INFINITY}.at(at.x < 200 ? 0 : 1) : 10 * disc(at, 40);
        });
        QCOMPARE(usedRange(picture), (Levels{1000, 1010}));
        const Frame frame = stretched({}, picture, {990, 1020});
        QCOMPARE((QList{level(frame, 0, 0), level(frame, 300, 0), level(frame, 0, 200), level(frame, 200, 150)}),
                 (QList{0, 0, 85, 170}));
    }

    static void theFlagsOverrideAuto()
    {
        writeAll("dim.pgm", dimPgm(false));
        const auto run = [](const QStringList& flags) {
            const Outcome outcome =
                test::houghscope(QStringList{"detect", "dim.pgm", "--dump", "gray=gray.png"} + flags);
            const QImage gray("gray.png");
            const QJsonValue chosen = std::as_const(outcome.frames().first())["auto"];
            return QList{qGray(gray.pixel(0, 0)), qGray(gray.pixel(50, 40)), chosen["black-point"].toInt(-1),
                         chosen["white-point"].toInt(-1)};
        };
        QCOMPARE(run({}), (QList{0, 255, 1000, 1180}));
        QCOMPARE(run({"--white-point", "1255"}), (QList{0, 180, 1000, -1}));
        QCOMPARE(run({"--black-point", "960", "--white-point", "1215"}), (QList{40, 220, -1, -1}));
        QCOMPARE(run({"--black-point", "2000"}), (QList{0, 0, -1, 2000}));
        QCOMPARE(test::houghscope({"detect", "dim.pgm", "--black-point", "9", "--white-point", "1"}).status, 2);
    }

    static void readsAllSixteenBitsOfAPgm()
    {
        for (const bool asText : {false, true}) {
            writeAll("dim.pgm", dimPgm(asText));
            const Frame frame = readFrames("dim.pgm").frames.at(0);
            QCOMPARE(frame.deep->applied, (Levels{1000, 1180}));
            QVERIFY(distance(brightCentre(frame), discCentre) < 0.2);
            writeAll("dim.pgm", dimPgm(asText).chopped(9));
            VERIFY_CONTAINS(readFrames("dim.pgm").error, "dim.pgm: the PNM file is damaged or cut short");
        }
    }
};

QTEST_GUILESS_MAIN(LevelsTest)
#include "levels_test.moc"
