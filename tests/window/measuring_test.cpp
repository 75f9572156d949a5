#include "app/io/files.h"
#include "app/window/findings.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"

#include <QClipboard>
#include <QInputDialog>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QListWidget>
#include <QTableView>
#include <QTest>

namespace houghscope::test {
namespace {

void answer(Driver& driver, const QString& size)
{
    auto& dialog = driver.find<QInputDialog>();
    auto& box = driver.find<QLineEdit>({}, &dialog);
    QTest::keyClicks(&box, size);
    QTest::keyClick(&box, Qt::Key_Return);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    driver.window().activateWindow();
    waitUntil([&] { return driver.window().isActiveWindow(); }, "the focus");
    driver.settle();
}

} // namespace

class MeasuringTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void searchesOnlyInsideDrawnRegions()
    {
        const Driver driver(windowOptions(), board());
        driver.press(Qt::Key_R);
        driver.drag({80, 30}, {310, 260});
        QCOMPARE(driver.result().circles.size(), 2);
        QVERIFY(driver.shows(shapeColor(Line()), {boardLineX, 100}));
        QVERIFY(!driver.shows(shapeColor(Line()), {boardLineX, 330}));

        driver.press(Qt::Key_G);
        for (const Point corner : {Point{340, 70}, {450, 60}, {450, 180}, {340, 170}, {340, 170}})
            driver.click(corner);
        QCOMPARE(driver.params().regions.included.at(1).points.size(), 4);
        QVERIFY(std::ranges::any_of(driver.result().circles, [](const Circle& c) { return c.centre.x > 380; }));

        driver.press(Qt::Key_I);
        driver.trigger("exclude");
        driver.drag({175, 45}, {305, 175});
        QVERIFY(std::ranges::none_of(driver.result().circles, [](const Circle& c) { return c.radius > 45; }));

        driver.trigger("measure");
        auto& list = driver.find<QListWidget>();
        QCOMPARE(list.count(), 3);
        list.setCurrentRow(2);
        list.setFocus();
        driver.press(Qt::Key_Delete);
        QVERIFY(driver.params().regions.excluded.empty());
        driver.trigger("undo");
        QCOMPARE(list.count(), 3);
    }

    static void drawsWithTheKeyboardAlone()
    {
        const Driver driver(windowOptions(), board());
        driver.settle();
        for (const Qt::Key key : {Qt::Key_R, Qt::Key_Left, Qt::Key_Return, Qt::Key_Escape, Qt::Key_Left, Qt::Key_Return,
                                  Qt::Key_Right, Qt::Key_Down, Qt::Key_Down, Qt::Key_Return})
            driver.press(key);
        QCOMPARE(driver.params().regions.included.size(), 1);
        const auto& corners = driver.params().regions.included.front().points;
        QCOMPARE(driver.at(corners[1]) - driver.at(corners[0]), QPoint(10, 20));
    }

    static void setsTheScaleFromDiametersAndLengths()
    {
        Driver driver(windowOptions("--find circles"), board());
        driver.trigger("known-diameter");
        driver.click(boardCircles[0].centre);
        answer(driver, "a lot");
        QVERIFY(driver.notice().contains("a lot") && driver.params().scale.references.empty());
        driver.click(boardCircles[0].centre);
        answer(driver, "25 mm");

        driver.trigger("detections");
        auto& table = driver.find<QTableView>();
        table.sortByColumn(1, Qt::AscendingOrder);
        QCOMPARE(table.model()->headerData(1, Qt::Horizontal).toString(), "Ø mm");
        QVERIFY(std::abs(table.model()->index(1, 1).data().toDouble() - 17.5) < 0.1);

        driver.trigger("known-length");
        driver.drag({40, 300}, {240, 300});
        answer(driver, "55");
        QVERIFY2(driver.text("scale-summary").contains(QRegularExpression(R"(disagree by (9|10)\.\d%)")),
                 qPrintable(driver.text("scale-summary")));
        driver.drag({330, 320}, {430, 320});
        answer(driver, "27");
        QVERIFY(driver.text("scale-summary").contains("so the scale follows the perspective"));
    }

    static void leavesRemovedDetectionsOutOfCountsAndExports()
    {
        const Driver driver(windowOptions("--find circles --pixel-size 0.5"), board());
        driver.press(Qt::Key_X);
        driver.click(boardCircles[0].centre);
        driver.type("blur", "7");
        QCOMPARE(driver.text("counts"), "2 circles");

        driver.choose("export-detections", driver.path("out.jsonl"));
        const QJsonArray circles =
            QJsonDocument::fromJson(readTextFile(driver.path("out.jsonl"), 1).toUtf8())["circles"].toArray();
        QCOMPARE(circles.size(), 2);
        QVERIFY(circles[0]["r"].toDouble() + circles[1]["r"].toDouble() < 56);
        driver.choose("export-detections", driver.path("out"));
        QCOMPARE(readTextFile(driver.path("out.csv"), 1).count('\n'), 3);

        driver.choose("export-picture", driver.path("out.png"));
        const QImage annotated(driver.path("out.png"));
        QCOMPARE(annotated.size(), board().size());
        QCOMPARE(annotated.pixel(290, 110), board().pixel(290, 110));
        QVERIFY(annotated.pixel(425, 120) != board().pixel(425, 120));
        driver.choose("export-picture", driver.path("out.svg"));
        QVERIFY(readTextFile(driver.path("out.svg"), 9).contains("</svg>"));

        driver.click(boardCircles[0].centre);
        QCOMPARE(driver.text("counts"), "3 circles");
        driver.trigger("undo");
        QCOMPARE(driver.text("counts"), "2 circles");
    }

    static void saysWhyAnExportFailed()
    {
        const Driver driver(windowOptions(), board());
        driver.settle();
        driver.choose("export-picture", driver.path("picture.png"));
        QVERIFY(driver.notice().contains("overwrite the input"));
        QCOMPARE(QImage(driver.path("picture.png")), board());
        driver.choose("export-picture", driver.path("picture.gif"));
        QVERIFY(driver.notice().contains("must end in .png or .svg"));
    }

    static void copiesACommandAndCode()
    {
        const Driver driver(windowOptions("--blur 7"), board());
        driver.settle();
        const auto copied = [&](const char* action) {
            driver.trigger(action);
            return QGuiApplication::clipboard()->text();
        };
        const QString command = copied("copy-command");
        QVERIFY(command.startsWith("houghscope detect") && command.contains(driver.path("picture.png")));
        QVERIFY(command.contains("--blur 7"));
        QVERIFY(copied("copy-python").contains("import cv2"));
        QVERIFY(copied("copy-cpp").contains("cv::HoughLines"));
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::MeasuringTest)
#include "measuring_test.moc"
