#include "app/io/files.h"
#include "app/io/own_outputs.h"
#include "app/io/picture.h"
#include "tests/app/support.h"

#include <QJsonArray>
#include <QXmlStreamReader>

#include <random>

using namespace houghscope;
using namespace houghscope::test;

namespace {

Outcome detect(const QString& line)
{
    return test::houghscope(("detect " + line).split(' '));
}

QStringList sources(const Outcome& outcome)
{
    QStringList names;
    for (const QJsonObject& frame : outcome.frames())
        names << frame["source"].toString();
    return names;
}

} // namespace

/// To this process, though not to the program that it starts, every file system is like a memory card's.
extern "C" int setxattr(const char* /*path*/, const char* /*name*/, const void* /*value*/, size_t /*size*/,
                        int /*flags*/)
{
    return -1;
}

class DetectTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    static void initTestCase()
    {
        qunsetenv("DISPLAY");
        qunsetenv("WAYLAND_DISPLAY");
        QVERIFY(QDir().mkdir("shots"));
        for (const char* name : {"disc.png", "shots/1.png", "shots/10.png"})
            QVERIFY(discPicture().save(name));
        writeAll("shots/2.png", readAll("disc.png").left(200));
    }

    static void saysOnceThatAListWasCut()
    {
        QImage two(320, 120, QImage::Format_Grayscale8);
        const QImage disc = discPicture();
        for (int y = 0; y < two.height(); ++y) {
            for (const int x : {0, disc.width()})
                std::copy_n(disc.constScanLine(y), disc.width(), two.scanLine(y) + x);
        }
        QVERIFY(two.save("two.png"));
        for (const QString format : {"csv", "jsonl"})
            QCOMPARE(detect("two.png two.png --find circles --max-circles 1 --format " + format)
                         .err.count("two.png: kept the 1 strongest of 2 circles"),
                     1);
    }

    static void aDamagedJpegGetsOneMessage()
    {
        QVERIFY(discPicture().save("broken.jpg"));
        QByteArray bytes = readAll("broken.jpg");
        // The counts of a Huffman table follow its marker, its length and its number.
        writeAll("broken.jpg", bytes.replace(bytes.indexOf("\xff\xc4") + 5, 16, QByteArray(16, '\x7f')));
        const Outcome outcome = detect("broken.jpg");
        QVERIFY2(outcome.err.startsWith("houghscope: broken.jpg: "), qPrintable(outcome.err));
        QCOMPARE(outcome.err.count('\n'), 1);
    }

    static void printsTheShapes()
    {
        const Outcome outcome = detect("disc.png --pixel-size 0.1 --canny-low 20");
        QCOMPARE(outcome.err, "");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.frames().size(), 1);
        const QJsonObject frame = outcome.frames().first();
        QCOMPARE(frame["circles"].toArray().size(), 1);
        const QJsonValue circle = frame["circles"][0];
        QVERIFY(distance({circle["x"].toDouble(), circle["y"].toDouble()}, discCentre) < 0.1);
        QVERIFY(std::abs(circle["diameter"].toDouble() - 0.2 * discRadius) < 0.03);
        QVERIFY(frame["segments"].isArray());
        QVERIFY(frame["auto"]["canny-high"].isDouble());
        QVERIFY(frame["auto"]["canny-low"].isUndefined());
    }

    static void framesThatOverlapOnAGpuComeOutAsIfTakenInTurn()
    {
        QString inputs;
        for (int i = 0; i < 4; ++i)
            inputs += "shots/1.png missing.png disc.png shots/10.png ";
        const Outcome inTurn = detect(inputs + "--kernel-shape cpu --find circles");
        const Outcome overlapped = detect(inputs + "--kernel-shape gpu --find circles");
        QCOMPARE(overlapped.frames().size(), 12);
        QCOMPARE(overlapped.out, inTurn.out);
        QCOMPARE(overlapped.err, inTurn.err);
        QCOMPARE(overlapped.status, 1);
    }

    static void aBadFileIsReportedAndTheRestGoOn()
    {
        const Outcome outcome = detect("missing.png shots disc.png");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(sources(outcome), (QStringList{"shots/1.png", "shots/10.png", "disc.png"}));
        VERIFY_CONTAINS(outcome.err, "houghscope: missing.png: ");
        VERIFY_CONTAINS(outcome.err, "houghscope: shots/2.png: ");
    }

    static void exitStatusSaysWhatFailed()
    {
        QCOMPARE(test::houghscope({"--version"}).status, 0);
        QCOMPARE(detect("--help").status, 0);
        QCOMPARE(test::houghscope({"devices"}).status, 0);
        QCOMPARE(detect("disc.png --output no/folder.csv").status, 1);
        QCOMPARE(detect("disc.png --dump edges=no/folder.png").status, 1);
        QCOMPARE(detect("disc.png --preset missing.json").status, 1);
        QCOMPARE(detect("disc.png --theta-step 0").status, 2);
        QCOMPARE(detect("disc.png --device no-such-device").status, 2);
        QCOMPARE(test::houghscope({"detcet", "disc.png"}).status, 2);

        QVERIFY(QDir().mkdir("no-drivers"));
        const Outcome bare = run("env", {"OCL_ICD_VENDORS=no-drivers", HOUGHSCOPE_PROGRAM, "detect", "disc.png"});
        QCOMPARE(bare.status, 3);
        VERIFY_CONTAINS(bare.err, "OpenCL");
    }

    static void dumpsStages()
    {
        QCOMPARE(detect("disc.png --dump gray=gray.png --dump edges={name}-{frame}.pgm").status, 0);
        QCOMPARE(QImage("gray.png"), discPicture());
        const QByteArray edges = readAll("disc-000000.pgm");
        QVERIFY(edges.startsWith("P5"));
        const QByteArray pixels = edges.right(160LL * 120);
        QVERIFY(pixels.count('\xff') > 100);
        QCOMPARE(pixels.count('\xff') + pixels.count('\0'), pixels.size());
    }

    static void drawsOverlays()
    {
        QCOMPARE(detect("disc.png shots/1.png --overlay drawn/").status, 0);
        const QImage drawn("drawn/1.png");
        QCOMPARE(drawn.size(), QSize(160, 120));
        QCOMPARE(drawn.pixel(150, 110), qRgb(40, 40, 40));
        QVERIFY(drawn.pixelColor(75, 40).saturation() > 50);

        const QString name = "a<b>&\"c\".png";
        QVERIFY(discPicture().save(name));
        QCOMPARE(test::houghscope({"detect", name, "--overlay", "o.svg", "--pixel-size", "1", "--unit", "<&"}).status,
                 0);
        QXmlStreamReader svg(readAll("o.svg"));
        QVERIFY(svg.readNextStartElement());
        const QString text = svg.readElementText(QXmlStreamReader::IncludeChildElements);
        QVERIFY(!svg.hasError());
        VERIFY_CONTAINS(text, name);
    }

    static void anOutputNeverOverwritesAnInput()
    {
        const QByteArray before = readAll("disc.png");
        QVERIFY(QFile::link("disc.png", "link.png"));
        writeAll("mine.json", R"({"version": 1})");
        const QByteArray lens = "camera_matrix: {data: [200, 0, 80, 0, 200, 60, 0, 0, 1]}\n"
                                "distortion_coefficients: {data: [0, 0, 0, 0, 0]}\n";
        writeAll("lens.yml", lens);
        writeAll("lensed.json", R"({"version": 1, "lens": "lens.yml"})");
        for (const char* line :
             {"disc.png --output disc.png", "disc.png --overlay link.png", "shots --overlay shots",
              "disc.png --dump edges=shots/../{name}.png", "disc.png --overlay .",
              "disc.png --preset mine.json --output mine.json", "disc.png --output disc.png --overwrite",
              "disc.png --lens lens.yml --output lens.yml --overwrite",
              "disc.png --preset lensed.json --output lens.yml --overwrite"}) {
            const Outcome outcome = detect(line);
            QCOMPARE(outcome.status, 2);
            VERIFY_CONTAINS(outcome.err, "would overwrite an input");
        }
        QCOMPARE(readAll("disc.png"), before);
        QCOMPARE(readAll("lens.yml"), lens);
    }

    static void anOutputNeverReplacesSomethingElse_data()
    {
        QTest::addColumn<QString>("victim");
        QTest::addColumn<QByteArray>("contents");
        QImage photo = discPicture(QImage::Format_RGB32);
        const QByteArray jpeg = encodeImage(photo, "jpeg", "");
        photo.setText("Software", "A scanner");
        const QByteArray png = encodeImage(photo, "png", "");
        QTest::newRow("--output photo.png") << "photo.png" << readAll("disc.png");
        QTest::newRow("--output labels.csv") << "labels.csv" << QByteArray("x,y,r\n50,40,25\n");
        QTest::newRow("--output sales.csv") << "sales.csv" << QByteArray("source,amount\nshop,3\n");
        QTest::newRow("--output preset.json") << "preset.json" << QByteArray(R"({"version": 1})");
        QTest::newRow("--overlay shots") << "shots/disc.png" << png;
        QTest::newRow("--overlay renamed.png") << "renamed.png" << jpeg;
        QTest::newRow("--overlay logo.svg") << "logo.svg" << QByteArray("<svg xmlns='http://www.w3.org/2000/svg'/>");
        QTest::newRow("--dump edges={name}-{frame}.png") << "disc-000000.png" << png;
        QTest::newRow("--dump gray=plain.pgm") << "plain.pgm" << QByteArray("P5\n1 1\n255\na");
        QTest::newRow("--overlay plain.png") << "plain.png" << readAll("disc.png");
        QTest::newRow("--dump gray=deep.pgm") << "deep.pgm" << QByteArray("P5\n1 1\n65535\nab");
    }

    static void anOutputNeverReplacesSomethingElse()
    {
        QFETCH(QString, victim);
        QFETCH(QByteArray, contents);
        const QString line = QString("disc.png ") + QTest::currentDataTag();
        writeAll(victim, contents);
        const Outcome refused = detect(line);
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.err, victim + ": this file is not an earlier output");
        QCOMPARE(readAll(victim), contents);

        QCOMPARE(detect(line + " --overwrite").status, 0);
        QVERIFY(readAll(victim) != contents);
        QCOMPARE(detect(line).status, 0);
        QVERIFY(QFile::remove(victim));
    }

    static void aRerunReplacesOnlyWhatIsUnchanged()
    {
        writeAll("again.csv", "");
        QCOMPARE(detect("shots/1.png --output again.csv").status, 0);
        QCOMPARE(detect("disc.png --output again.csv").status, 0);
        const QByteArray edited = readAll("again.csv").replace("disc.png", "coin.png");
        VERIFY_CONTAINS(edited, "coin.png");

        QVERIFY(QFile::rename("again.csv", "archive.csv"));
        QCOMPARE(detect("disc.png --output archive.csv").status, 2);
        QVERIFY(QFile::rename("archive.csv", "again.csv"));
        writeAll("again.csv", edited);
        QCOMPARE(detect("disc.png --output again.csv").status, 2);
        QCOMPARE(readAll("again.csv"), edited);
    }

    static void knowsItsOutputsWithoutExtendedAttributes()
    {
        saveFile("card.csv", "results");
        QVERIFY(holdsSomethingElse("card.csv", OutputKind::Results));
        rememberOutput("card.csv", OutputKind::Results);
        QVERIFY(!holdsSomethingElse("card.csv", OutputKind::Results));
        QVERIFY(holdsSomethingElse("card.csv", OutputKind::Preset));
        writeAll("card.csv", "Results");
        QVERIFY(holdsSomethingElse("card.csv", OutputKind::Results));
    }

    static void ctrlCOnARerunKeepsTheCompleteResults()
    {
        const QStringList rerun =
            QStringList{"detect", "--output", "all.csv", "disc.png", "missing.png"} + QStringList(20'000, "disc.png");
        VERIFY_CONTAINS(interruptHoughscope(rerun).err, "stopped early; all.csv is incomplete");
        QCOMPARE(detect("shots/1.png --output all.csv").status, 0);
        const QByteArray complete = readAll("all.csv");
        for (const char* partial : {"all.partial.csv", "all.partial2.csv"}) {
            VERIFY_CONTAINS(interruptHoughscope(rerun).err, QString("the incomplete output is in ") + partial);
            QCOMPARE(readAll("all.csv"), complete);
            QVERIFY(readAll(partial).startsWith("source,frame,"));
            VERIFY_CONTAINS(readAll(partial), "\ndisc.png,0,0,circle,");
        }
    }

    static void outputsDoNotOverwriteEachOther()
    {
        VERIFY_CONTAINS(detect("shots --dump edges=one.png").err, "put {name} in it");
        QVERIFY(discPicture().save("disc.jpg"));
        const Outcome outcome = detect("disc.png disc.jpg --dump edges={name}.pgm");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.frames().size(), 2);
        VERIFY_CONTAINS(outcome.err, "would overwrite another");
    }

    static void aRunWithoutResultsKeepsTheOldOutput()
    {
        QCOMPARE(detect("disc.png --output kept.csv").status, 0);
        const QByteArray results = readAll("kept.csv");
        VERIFY_CONTAINS(results, "\ndisc.png,0,0,circle,");
        QCOMPARE(detect("missing.png --output kept.csv").status, 1);
        QCOMPARE(readAll("kept.csv"), results);
    }

    static void ctrlCStopsABatchAtAWholeLine()
    {
        const Outcome outcome = interruptHoughscope(QStringList{"detect"} + QStringList(20'000, "disc.png"));
        QCOMPARE(outcome.status, -1);
        QVERIFY(outcome.frames().size() < 20'000);
        QCOMPARE(sources(outcome).last(), "disc.png");
    }

    static void aFloodOfRawLinesIsBlamedOnItsFlags()
    {
        QImage noise(640, 480, QImage::Format_Grayscale8);
        std::generate_n(noise.bits(), noise.sizeInBytes(),
                        [random = std::mt19937(1)]() mutable { return random() % 64 == 0; });
        QVERIFY(noise.save("noise.png"));
        const QString line =
            "noise.png --find lines --edges input --line-refine off --line-votes 0 --rho-step 0.1 --theta-step 0.1";
        const Outcome outcome = detect(line + " --max-lines 0");
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "raw lines have more than 0 votes, over the limit of a million; raise line-votes");
        QCOMPARE(detect(line + " --max-lines 5").frames().at(0)["lines"].toArray().size(), 5);
    }

    static void aBuildWithoutFfmpegSaysSo()
    {
        writeAll("clip.y4m", "YUV4MPEG2 W2 H2 F25:1 Cmono\nFRAME\nabcd");
        const Outcome outcome = detect("clip.y4m");
        QCOMPARE(outcome.status, HOUGHSCOPE_FFMPEG ? 0 : 1);
        QCOMPARE(outcome.err.contains("-DHOUGHSCOPE_FFMPEG=ON"), !HOUGHSCOPE_FFMPEG);
    }
};

QTEST_GUILESS_MAIN(DetectTest)
#include "detect_test.moc"
