#include "app/io/files.h"
#include "app/io/labels.h"
#include "app/io/preset.h"
#include "core/param_table.h"
#include "tests/app/support.h"

#include <QJsonDocument>

#include <sys/resource.h>

#include <csignal>

using namespace houghscope;
using namespace houghscope::test;

class DocumentsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    static void presetHoldsEveryValue()
    {
        Params params;
        params.find[kindIndex<Segment>] = true;
        params.canny.low = 0.1 + 0.2;
        params.angles = {{170, 10}};
        params.regions.excluded = parseRegions("ellipse:1,2,3,4;polygon:0,0,9,0,4.5,7");
        params.scale = {parseScaleReferences("23.25/515@10,20"), "\"µm\": x"};
        params.track = true;
        savePreset("mine.json", params);
        QVERIFY(loadPreset("mine.json") == params);
        QCOMPARE(QJsonDocument::fromJson(readAll("mine.json")).object().size(), std::ssize(paramTable()) + 1);
    }

    static void presetOpensAsEditorsSaveIt()
    {
        const QString text = "{\r\n\"blur\": \"3\", \"line-refine\": false,\r\n\"version\": 1}\r\n";
        const QByteArray utf16(reinterpret_cast<const char*>(text.utf16()), 2 * text.size());
        for (const QByteArray& bytes :
             QByteArrayList{text.toUtf8(), "\xef\xbb\xbf" + text.toUtf8(), "\xff\xfe" + utf16}) {
            writeAll("saved.json", bytes);
            QCOMPARE(loadPreset("saved.json").gradient.blur, 3);
            QVERIFY(!loadPreset("saved.json").of<Line>().refine);
        }
    }

    static void presetIsRefusedByName_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow(R"({"version": 1, "blurr": 3})") << "there is no parameter 'blurr'";
        QTest::newRow(R"({"version": 1, "blur": 4})") << "blur: 4 is not one of";
        QTest::newRow(R"({"version": 1, "blur": null})") << "blur: give a number";
        QTest::newRow(R"({"version": 1, "blur": 3, "blur": 5})") << "blur is given twice";
        QTest::newRow(R"({"version": 1, "radius-min": 9, "radius-max": 3})") << "radius-min 9 is above";
        QTest::newRow(R"({"version": 3, "new-key": 3})") << "version 3 is newer";
        QTest::newRow(R"({"blur": 3})") << "version is missing";
        QTest::newRow(R"({"version": 1,})") << "line 1 is not valid JSON";
        QTest::newRow("[]") << "a preset is one JSON object";
    }

    static void presetIsRefusedByName()
    {
        QFETCH(QString, message);
        writeAll("bad.json", QTest::currentDataTag());
        VERIFY_CONTAINS(errorOf([] { loadPreset("bad.json"); }), "bad.json: " + message);
    }

    static void presetsAreBuiltIn()
    {
        QCOMPARE(builtInPresets(), (QStringList{"circuit-boards", "coins", "documents", "lanes"}));
        for (const QString& name : builtInPresets())
            QVERIFY(loadPreset(name) != Params{});
        VERIFY_CONTAINS(errorOf([] { loadPreset("coin"); }), "coins, documents");
    }

    static void labelsSurviveSaving()
    {
        const Labels circles{Circle{{1.5, -2}, 30.25}};
        QCOMPARE(formatLabels(circles), "x,y,r\n1.5,-2,30.25\n");
        const Labels segments{Segment{{1, 2}, {3, 4}}};
        for (const Labels& labels : {Labels{}, circles, segments, Labels{circles[0], segments[0]}}) {
            saveLabels("labels.csv", labels);
            QVERIFY(std::ranges::equal(loadLabels("labels.csv"), labels, {}, &LabelRow::shape));
        }
        QCOMPARE(labelPath("shots/a.b.jpg"), "shots/a.b.csv");
    }

    static void labelsOpenAsPeopleSaveThem_data()
    {
        QTest::addColumn<QByteArray>("csv");
        QTest::newRow("Windows") << QByteArray("\xef\xbb\xbfx,y,r\r\n1.5,2,30\r\n");
        QTest::newRow("order, case and notes") << QByteArray("Note, R ,Y,X\n\"big, \"\"old\"\"\none\",30,2,1.5");
        QTest::newRow("a note that is a number sign") << QByteArray("note,x,y,r\n#1,1.5,2,30");
        QTest::newRow("semicolons") << QByteArray("x;y;r\n1,500;2;30\n;;\n");
        QTest::newRow("no-break spaces") << QByteArray("x,y,r\n\u00a01.5,2\u00a0,30");
        QTest::newRow("tabs") << QByteArray("x\ty\tr\r1.5\t2\t30\r");
        QTest::newRow("a total") << QByteArray("name,x,y,r\na,1.5,2,30\nTotal,1.5,2,30\n");
        QTest::newRow("a total in the first column") << QByteArray("x,y,r\n1.5,2,30\nTOTAL:,2,30\nAverage,2,30\n");
        QTest::newRow("title and blank rows") << QByteArray("Coins\n\nx,y,r\n\n\"1.5\",2,30,\n\n");
    }

    static void labelsOpenAsPeopleSaveThem()
    {
        QFETCH(QByteArray, csv);
        writeAll("saved.csv", csv);
        QVERIFY(std::ranges::equal(loadLabels("saved.csv"), Labels{Circle{{1.5, 2}, 30}}, {}, &LabelRow::shape));
    }

    static void labelsNameTheLineAtFault_data()
    {
        QTest::addColumn<QString>("csv");
        QTest::newRow("there is no header") << "1,2,3\n";
        QTest::newRow("line 3: column r: the cell is empty") << "x,y,r\n1,2,3\n1,2\n";
        QTest::newRow("line 2: column y: 'two' is not a number") << "x,y,r\n1,two,3\n";
        QTest::newRow("line 2: there are more cells than columns") << "x,y,r\n1,5,2,5,3\n";
        QTest::newRow("line 2: column x: '1,234' is not a number") << "x,y,r\n\"1,234\",2,3\n";
        QTest::newRow("line 2: r must be at least 0.001") << "x,y,r\n1,2,0.0001\n";
        QTest::newRow("line 1: there are two columns named x") << "x,y,r,X\n1,2,3,4\n";
        QTest::newRow("line 5 is the sum of the rows above") << "n,x,y,r\na,1,2,3\nb,4,5,6\nc,1,1,1\nSumme,6,8,10\n";
        QTest::newRow("line 2: column frame: ") << "frame,x,y,r\n1.5,1,2,3\n";
        QTest::newRow("line 2: a quote is never closed") << "x,y,r,note\n1,2,3,\"a\n4,5,6,b\n";
    }

    static void labelsNameTheLineAtFault()
    {
        QFETCH(QString, csv);
        writeAll("a.csv", csv.toUtf8());
        VERIFY_CONTAINS(errorOf([] { loadLabels("a.csv"); }), QString("a.csv: ") + QTest::currentDataTag());
    }

    static void aFullDiskLeavesTheOldFileWhole()
    {
        QVERIFY(QDir().mkdir("full"));
        writeAll("full/preset.json", "old");
        rlimit limit{};
        getrlimit(RLIMIT_FSIZE, &limit);
        const rlimit small{100, limit.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const QString error = errorOf([] { savePreset("full/preset.json", {}); });
        setrlimit(RLIMIT_FSIZE, &limit);

        VERIFY_CONTAINS(error, "preset.json: cannot be written");
        QCOMPARE(readAll("full/preset.json"), "old");
        QCOMPARE(QDir("full").entryList(QDir::Files).size(), 1);
    }

    static void theOldFileStaysUntilCommitted()
    {
        writeAll("kept.txt", "old");
        OutputFile file("kept.txt");
        file.write("new");
        QCOMPARE(readAll("kept.txt"), "old");
        file.commit();
        QCOMPARE(readAll("kept.txt"), "new");
    }
};

QTEST_GUILESS_MAIN(DocumentsTest)
#include "documents_test.moc"
