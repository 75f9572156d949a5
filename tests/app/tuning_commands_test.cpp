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
        QVERIFY(loadPreset("partly.json").circleSpace.radiusMin > 12);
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
