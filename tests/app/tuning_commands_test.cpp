#include "app/io/preset.h"
#include "tests/app/support.h"

#include <QJsonArray>
#include <QPainter>
#include <QProcess>

#include <csignal>

using namespace houghscope;
using namespace houghscope::test;

namespace {

Outcome command(const QString& line)
{
    return test::houghscope(line.split(' '));
}

qsizetype countOf(const QString& kind, const QString& flags)
{
    return command("detect shots/two.png " + flags).frames().at(0)[kind].toArray().size();
}

QString changeIn(const Outcome& outcome)
{
    return QString(outcome.out).section("Change: ", 1).section('\n', 0, 0);
}

/// The preset is opened, unnamed as yet, just before the search.
bool writesInto(const QProcess& process, const QDir& folder)
{
    const QDir handles(QString("/proc/%1/fd").arg(process.processId()));
    return std::ranges::any_of(handles.entryInfoList(QDir::Files | QDir::System), [&](const QFileInfo& handle) {
        return handle.symLinkTarget().startsWith(folder.canonicalPath());
    });
}

} // namespace

class TuningCommandsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    static void initTestCase()
    {
        qunsetenv("DISPLAY");
        QImage picture = discPicture(QImage::Format_RGB32);
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrush(Qt::white);
        painter.setPen(Qt::NoPen);
        painter.drawEllipse(QPointF(120, 40), 12, 12);
        painter.drawRect(0, 99, 160, 3);
        QVERIFY(QDir().mkdir("shots") && picture.save("shots/two.png") && picture.save("shots/bare.png"));
        writeAll("shots/two.csv", "\xEF\xBB\xBFR;X;Y\r\n25;50,5;40\r\n");
    }

    static void explainGivesFlagsThatFindTheShape()
    {
        const Outcome circle = command("explain shots/two.png --circle 51,40,24 --radius-max 15");
        QCOMPARE(circle.status, 0);
        VERIFY_CONTAINS(circle.out, "Lost in the circle votes stage: radius 2");
        VERIFY_CONTAINS(circle.out, "is above radius-max 15.");
        QCOMPARE(countOf("circles", "--radius-max 15"), 1);
        QCOMPARE(countOf("circles", "--radius-max 15 " + changeIn(circle)), 2);

        const Outcome line = command("explain shots/two.png --line 10,100,150,101 --line-votes 400");
        VERIFY_CONTAINS(line.out, "votes are not above line-votes 400");
        QCOMPARE(countOf("lines", changeIn(line)), 1);
    }

    static void explainSaysWhenThereIsNothingToChange()
    {
        VERIFY_CONTAINS(command("explain shots/two.png --circle 50,40,25").out, "Not missed");
        VERIFY_CONTAINS(command("explain shots/two.png --circle 110,75,10").out, "No change that was tried");
    }

    static void tuneSavesAPresetThatGivesTheLabels()
    {
        const Outcome outcome = command("tune shots --output tuned.json");
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.out, "Before: F1 0.667 (1 of 1 wanted, 1 unwanted)\nAfter:  F1 1.000");
        VERIFY_CONTAINS(outcome.err, "passing over 1 without NAME.csv");
        QCOMPARE(countOf("circles", "--preset tuned.json"), 1);
        QCOMPARE(countOf("lines", "--preset tuned.json"), 0);
    }

    static void tuneGoesOnPastAPictureWithoutLabels()
    {
        const Outcome outcome = command("tune shots/bare.png shots/two.png --output partly.json");
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "shots/bare.csv");
        QVERIFY(loadPreset("partly.json").of<Circle>().space.radiusMin > 12);
    }

    static void tuneReadsWhatDetectWrote()
    {
        QVERIFY(QDir().mkdir("own") && QFile::copy("shots/two.png", "own/a.png") &&
                discPicture().mirrored().save("own/b.png"));
        QCOMPARE(command("detect own --find lines,segments,circles --output own/a.csv").status, 0);
        const QByteArray csv = readAll("own/a.csv");
        QVERIFY(csv.contains("a.png,0,0,line,") && csv.contains("a.png,0,0,segment,") &&
                csv.contains("b.png,0,0,circle,"));
        const Outcome outcome = command("tune own/a.png --find lines,segments,circles --output own.json");
        VERIFY_CONTAINS(outcome.out, QString("Before: F1 1.000 (%1 of %1 wanted").arg(csv.count("a.png")));

        writeAll("own/b.csv", "source,x,y,r\nruler,50,79,25\nguess,120,40,9\n");
        VERIFY_CONTAINS(command("tune own/b.png --output own.json").out, "(1 of 2 wanted");

        QVERIFY(QFile::copy("own/a.png", "own/c.png") && QFile::copy("own/a.csv", "own/c.csv"));
        VERIFY_CONTAINS(command("tune own/c.png --output own.json").err,
                        "own/c.csv: its rows are of 2 sources, and none is plainly c.png");
    }

    static void tuneTakesEachFrameWithItsOwnRows()
    {
        if (!HOUGHSCOPE_FFMPEG)
            QSKIP("The frames are a video's");
        QByteArray video = "YUV4MPEG2 W160 H120 F25:1 Cmono\n";
        for (int frame = 0; frame < 4; ++frame) {
            const QImage picture = discPicture().mirrored(frame & 1, frame & 2);
            video += "FRAME\n" + QByteArray(reinterpret_cast<const char*>(picture.constBits()), picture.sizeInBytes());
        }
        writeAll("clip.y4m", video);
        QCOMPARE(command("detect clip.y4m --output clip.csv").status, 0);
        VERIFY_CONTAINS(command("tune clip.y4m --output clip.json").out, "Before: F1 1.000 (4 of 4 wanted");

        QVERIFY(discPicture().save("clip.png"));
        VERIFY_CONTAINS(command("tune clip.png --output clip.json").err, "4 frames, and the picture has one");
        writeAll("clip.csv", "frame,x,y,r\n3,109,79,25\n");
        VERIFY_CONTAINS(command("tune clip.y4m --output clip.json").out, "Before: F1 1.000 (1 of 1 wanted");
        writeAll("clip.csv", "frame,x,y,r\n4,109,79,25\n");
        VERIFY_CONTAINS(command("tune clip.y4m --output clip.json").err, "frame 4, but clip.y4m ends before that");
        writeAll("clip.csv", "frame,x,y,r\n0,50,40,25\n3,109,79,25\n,9,9,9\n");
        VERIFY_CONTAINS(command("tune clip.y4m --output clip.json").err,
                        "line 4: the other rows are of several frames");
    }

    static void tuneSaysWhenLabelsLieOutside()
    {
        QVERIFY(discPicture().save("far.png"));
        writeAll("far.csv", "x,y,r\n500,400,250\n");
        const Outcome all = command("tune far.png --output far.json");
        QCOMPARE(all.status, 1);
        VERIFY_CONTAINS(all.err, "far.csv: every label lies wholly outside the picture of 160 x 120");
        writeAll("far.csv", "x,y,r\n50,40,25\n500,400,250\n");
        const Outcome some = command("tune far.png --output far.json");
        VERIFY_CONTAINS(some.err, "leaving out 1 wholly outside the picture of 160 x 120, the first on line 3");
        VERIFY_CONTAINS(some.out, "After:  F1 1.000");
    }

    static void tuneRaisesTheLimitOnTheCount()
    {
        QImage picture(1250, 1100, QImage::Format_RGB32);
        picture.fill(Qt::black);
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrush(Qt::white);
        QString labels = "x,y,r\n";
        for (int i = 0; i < 2200; ++i) {
            const QPoint centre(25 + i % 50 * 24, 25 + i / 50 * 24);
            painter.drawEllipse(centre + QPointF(0.5, 0.5), 7, 7);
            labels += QString("%1,%2,6.5\n").arg(centre.x()).arg(centre.y());
        }
        QVERIFY(picture.save("crowd.png"));
        writeAll("crowd.csv", labels.toUtf8());
        VERIFY_CONTAINS(command("tune crowd.png --output crowd.json").out, "After:  F1 1.000 (2200 of 2200");
        QVERIFY(loadPreset("crowd.json").of<Circle>().maxCount >= 2200);
    }

    static void ctrlCSavesTheBestSoFar()
    {
        // A label that nothing finds, on many frames, keeps the search going.
        QVERIFY(QFile::copy("shots/two.png", "hard.png") && QDir().mkdir("out"));
        writeAll("hard.csv", "x,y,r\n50,40,25\n110,75,10\n");
        QProcess process;
        process.start(HOUGHSCOPE_PROGRAM,
                      QStringList{"tune", "--output", "out/stopped.json"} + QStringList(200, "hard.png"));
        QVERIFY(QTest::qWaitFor([&] { return writesInto(process, QDir("out")); }, 240'000));
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished(-1));
        QCOMPARE(process.exitStatus(), QProcess::CrashExit);
        VERIFY_CONTAINS(process.readAllStandardError(), "stopped early; out/stopped.json holds the best so far");
        QCOMPARE(QDir("out").entryList(QDir::Files), QStringList{"stopped.json"});
        QVERIFY(countOf("circles", "--preset out/stopped.json") > 0);
    }

    static void refusesByName_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("explain shots/two.png") << 2 << "--circle X,Y,R";
        QTest::newRow("explain shots/two.png --circle 1,2,3 --line 1,2,3,4") << 2 << "one shape";
        QTest::newRow("explain shots/two.png --circle 1,2") << 2 << "is not X,Y,R";
        QTest::newRow("explain shots/two.png --line 1,2,3,x") << 2 << "line: ";
        QTest::newRow("explain shots/two.png --circle 900,40,9") << 2 << "outside the picture";
        QTest::newRow("explain gone.png --circle 1,2,3") << 1 << "gone.png";
        QTest::newRow("tune shots") << 2 << "--output";
        QTest::newRow("tune shots --output shots/two.csv") << 2 << "overwrite an input";
        QTest::newRow("tune shots --output hard.csv") << 2 << "not an earlier output";
        writeAll("typed.json", R"({"version": 1, "blur": 3})");
        QTest::newRow("tune shots --output typed.json") << 2 << "not an earlier output";
        QTest::newRow("tune shots --preset typed.json --output typed.json --overwrite") << 2 << "overwrite an input";
        QTest::newRow("tune shots --output gone/a.json") << 1 << "gone/a.json";
        QTest::newRow("tune shots/bare.png --output refused.json") << 1 << "no labels";
    }

    static void refusesByName()
    {
        const Outcome outcome = command(QTest::currentDataTag());
        QTEST(outcome.status, "status");
        QFETCH(const QString, message);
        VERIFY_CONTAINS(outcome.err, message);
        QVERIFY(!QFile::exists("refused.json"));
    }
};

QTEST_GUILESS_MAIN(TuningCommandsTest)
#include "tuning_commands_test.moc"
