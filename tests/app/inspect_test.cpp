#include "tests/app/support.h"

#include <QDir>
#include <QJsonArray>
#include <QPainter>
#include <QRegularExpression>

using namespace houghscope;
using namespace houghscope::test;

namespace {

/// Three discs at two pixels a millimetre, of which the second has this radius; none if it is 0.
QImage part(double radius, double angleDeg)
{
    QImage picture(320, 240, QImage::Format_RGB32);
    picture.fill(0x303030);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0xc0c0c0));
    painter.translate(160, 120);
    painter.rotate(angleDeg);
    // drawEllipse() cuts corners by a tenth of a pixel.
    const auto disc = [&](QPointF centre, double size) {
        QPolygonF outline;
        for (int degrees = 0; degrees < 360; ++degrees)
            outline << centre + QLineF::fromPolar(size, degrees).p2();
        painter.drawPolygon(outline);
    };
    disc({-60, 0}, 30);
    disc({60, 0}, radius);
    disc({0, 60}, 12);
    return picture;
}

constexpr const char* plan = R"({"version": 1, "parameters": {"pixel-size": 0.5},
    "features": {"A": {"circle": [0, 0, 15]}, "B": {"circle": [60, 0, 10]}, "C": {"circle": [30, 30, 6]}},
    "checks": [{"name": "=B", "diameter": "B", "min": 19.8, "max": 20.2}, {"name": "pitch", "distance": ["A", "C"]}]})";

} // namespace

class InspectTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    static void initTestCase()
    {
        QDir().mkdir("parts");
        QVERIFY(part(20, 10).save("parts/a-good.png") && part(21, 200).save("parts/b-wide.png") &&
                part(0, -70).save("parts/c-missing.png"));
        writeAll("plan.json", plan);
    }

    static void passesAGoodPart()
    {
        const Outcome outcome = test::houghscope({"inspect", "parts/a-good.png", "--plan", "plan.json"});
        QCOMPARE(outcome.status, 0);
        const QJsonObject frame = outcome.frames().at(0);
        QCOMPARE(frame["pass"], true);
        QVERIFY(std::abs(frame["checks"][1]["value"].toDouble() - 42.426) < 0.03);
    }

    static void givesEachPartOfAFolderItsVerdict()
    {
        const Outcome outcome = test::houghscope({"inspect", "parts", "--plan", "plan.json", "--overlay", "seen/"});
        QCOMPARE(outcome.status, 4);
        const QList<QJsonObject> frames = outcome.frames();
        QCOMPARE(frames.size(), 3);
        QCOMPARE(frames[1]["pass"], false);
        QVERIFY(std::abs(frames[1]["checks"][0]["value"].toDouble() - 21) < 0.05);
        QVERIFY(frames[2]["checks"][0]["value"].isNull());
        QCOMPARE(frames[2]["checks"][1]["pass"], true);
        QCOMPARE(frames[2]["missing"], QJsonArray{"B"});
        QCOMPARE(QDir("seen").entryList(QDir::Files).size(), 3);
    }

    static void writesCsvOverItsOwnEarlierOutput()
    {
        for (int i = 0; i < 2; ++i)
            QCOMPARE(test::houghscope({"inspect", "parts", "--plan", "plan.json", "--output", "out.csv"}).status, 4);
        VERIFY_CONTAINS(readAll("out.csv"),
                        "\nparts/c-missing.png,0,0,found,'=B,,,19.8,20.2,mm,false,B is missing,fail,\n");
        QVERIFY(test::houghscope({"inspect", "parts", "--plan", "plan.json", "--output", "plan.json"}).status != 4);
        QCOMPARE(readAll("plan.json"), plan);
    }

    static void reportsTheDateThePlanAndWhatFailed()
    {
        QCOMPARE(test::houghscope({"inspect", "parts", "--plan", "plan.json", "--report", "parts.html"}).status, 4);
        const QByteArray page = readAll("parts.html");
        QVERIFY(QRegularExpression(R"(\d{4}-\d\d-\d\d \d\d:\d\d .* Plan plan.json)").match(page).hasMatch());
        VERIFY_CONTAINS(page, "FAIL: 2 of 3 parts");
        VERIFY_CONTAINS(page, "FAIL: =B: above 20.2");
        VERIFY_CONTAINS(page, "FAIL: B is missing");
    }

    static void givesEachPartOfAVideoOneVerdict()
    {
        if (!HOUGHSCOPE_FFMPEG)
            QSKIP("needs FFmpeg");
        const auto film = [](const QString& path, const QList<double>& radii) {
            QByteArray video = "YUV4MPEG2 W320 H240 F25:1 Ip A1:1 Cmono\n";
            for (const double radius : radii) {
                QImage frame = part(radius, 10).convertToFormat(QImage::Format_Grayscale8);
                if (radius == 0)
                    frame.fill(QColor(0x303030));
                video += "FRAME\n" + QByteArray(reinterpret_cast<const char*>(frame.constBits()), frame.sizeInBytes());
            }
            writeAll(path, video);
        };
        film("belt.y4m", {0, 20, 20, 0, 0, 21, 21, 21, 0, 20});
        const Outcome frames =
            test::houghscope({"inspect", "belt.y4m", "--plan", "plan.json", "--report", "belt.html"});
        QCOMPARE(frames.status, 4);
        VERIFY_CONTAINS(frames.err, "belt.y4m: 3 parts: 2 passed, 1 failed");
        QCOMPARE(frames.frames().at(3)["verdict"], "waiting");
        QCOMPARE(frames.frames().at(6)["part_number"], 2);
        VERIFY_CONTAINS(readAll("belt.html"), "FAIL: 1 of 3 parts");

        const QList<QJsonObject> parts =
            test::houghscope({"inspect", "belt.y4m", "--plan", "plan.json", "--per-part"}).frames();
        QCOMPARE(parts.size(), 3);
        QCOMPARE(parts[1]["reasons"], QJsonArray{"=B: above 20.2"});

        film("good.y4m", {0, 20, 0});
        QCOMPARE(test::houghscope({"inspect", "good.y4m", "--plan", "plan.json"}).status, 0);
        film("empty.y4m", {0, 0});
        QCOMPARE(test::houghscope({"inspect", "empty.y4m", "--plan", "plan.json"}).status, 4);
    }

    static void namesWhatIsWrong()
    {
        writeAll("bad.json", QByteArray(plan).replace(R"(["A", "C"])", R"(["A", "E"])"));
        const Outcome bad = test::houghscope({"inspect", "parts", "--plan", "bad.json"});
        QCOMPARE(bad.status, 2);
        VERIFY_CONTAINS(bad.err, "bad.json: check 2 ('pitch'): distance: there is no feature 'E'");
        QCOMPARE(test::houghscope({"inspect", "parts"}).status, 2);
        QCOMPARE(test::houghscope({"inspect", "parts", "lost.png", "--plan", "plan.json"}).status, 1);
    }

    static void refusesAnotherSizesCalibration()
    {
        for (const QStringList& flags : {QStringList{"--lens", "640x480:500,500,320,240:-0.2,0,0,0"},
                                         QStringList{"--pixel-size", "0.1", "--calibrated-size", "640x480"}}) {
            const Outcome outcome = test::houghscope(QStringList{"detect", "parts/a-good.png"} + flags);
            QCOMPARE(outcome.status, 1);
            VERIFY_CONTAINS(outcome.err, "640x480, and this one is 320x240");
        }
    }

    static void savesTheRectifiedPicture()
    {
        QCOMPARE(test::houghscope({"detect", "parts/a-good.png", "--plane", "0,0=0,0;319,0=1,0;319,239=1,1;0,239=0,1",
                                   "--dump", "rectified=square.png"})
                     .status,
                 0);
        QCOMPARE(QImage("square.png").size(), QSize(276, 276));
    }
};

QTEST_GUILESS_MAIN(InspectTest)
#include "inspect_test.moc"
