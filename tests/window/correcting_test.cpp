#include "app/io/files.h"
#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/session/player.h"
#include "core/kind.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/canvas/canvas.h"

#include <QClipboard>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTableView>
#include <QTest>

namespace houghscope::test {
namespace {

/// Misses the board's smallest circle.
constexpr const char* missingOne = "--find circles --radius-min 30";

const std::vector<Detection>& detections(const Driver& driver)
{
    return driver.workspace().findings.detections();
}

void drawSmallestCircle(const Driver& driver)
{
    driver.press(Qt::Key_H);
    driver.drag({283, 228}, {323, 226});
}

std::vector<int> selectedNumbers(const Driver& driver)
{
    std::vector<int> numbers;
    for (const Detection& detection : driver.workspace().findings.selection())
        numbers.push_back(detection.number);
    std::ranges::sort(numbers);
    return numbers;
}

} // namespace

class CorrectingTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void anAddedShapeSnapsCountsAndIsExportedAsSuch()
    {
        const Driver driver(windowOptions(missingOne), board());
        driver.settle();
        drawSmallestCircle(driver);
        QCOMPARE(driver.text("counts"), "3 circles");
        QCOMPARE(driver.text("warning"), "1 added");
        const auto added = std::get<Circle>(detections(driver).back().shape);
        QVERIFY(distance(added.centre, boardCircles[2].centre) < 0.2 && std::abs(added.radius - 20) < 0.3);
        QCOMPARE(driver.workspace().findings.exportOverlay().items.back().label, "added");

        driver.choose("export-detections", driver.path("count.csv"));
        const QStringList rows = driver.textOf("count.csv").trimmed().split('\n');
        QCOMPARE(rows.size(), 4);
        QVERIFY(rows[0].endsWith(",added") && rows[2].endsWith(",") && rows[3].endsWith(",true"));
        driver.choose("export-detections", driver.path("count.jsonl"));
        const QJsonValue circle = QJsonDocument::fromJson(driver.textOf("count.jsonl").toUtf8())["circles"][2];
        QVERIFY(circle["added"].toBool() && circle["score"].isNull() && circle["significance"].isNull());
        QCOMPARE(circle["number"].toInt(), 3);

        driver.drag({283, 228}, {323, 226});
        QCOMPARE(driver.notice(), "This circle is counted already.");
        driver.type("radius-min", "10");
        QCOMPARE(detections(driver).size(), 3);
        QVERIFY(std::ranges::none_of(detections(driver), &Detection::isAdded));
    }

    static void aShapeWithoutEdgesStaysAsDrawnUntilItIsErased()
    {
        const Driver driver(windowOptions(missingOne), board());
        driver.settle();
        driver.press(Qt::Key_H);
        driver.drag({30, 200}, {70, 200});
        QVERIFY(driver.notice().contains("as drawn"));
        QVERIFY(distance(std::get<Circle>(detections(driver).back().shape).centre, {50, 200}) < 1);
        driver.press(Qt::Key_X);
        driver.click({50, 200});
        QVERIFY(driver.workspace().document.edits().corrections == Corrections());
    }

    static void theNextKindIsALineOnTheMiddleOfItsStroke()
    {
        const Driver driver(windowOptions("--find lines,circles --line-votes 300"), board());
        driver.settle();
        driver.press(Qt::Key_H);
        driver.press(Qt::Key_H);
        driver.drag({210, 304}, {410, 297});
        const auto added = std::ranges::find_if(detections(driver), &Detection::isAdded);
        QVERIFY(added != detections(driver).end() && std::holds_alternative<Line>(added->shape));
        QVERIFY(distance(added->shape, boardStroke.from) < 0.3 && distance(added->shape, boardStroke.to) < 0.3);
    }

    static void aShapeIsAddedToOneFrameOfAVideo()
    {
        const Driver driver(windowOptions(missingOne), board());
        driver.settle();
        Session& session = driver.workspace().session;
        session.open(stampedVideo(board(), 5, 1));
        session.player().setPlaying(false);
        session.player().seek(2);
        driver.waitForFrame(2);
        drawSmallestCircle(driver);
        QCOMPARE(detections(driver).size(), 3);
        session.player().step(1);
        driver.waitForFrame(3);
        QCOMPARE(detections(driver).size(), 2);
    }

    static void erasedShapesShowWhileTheEraserIsInHand()
    {
        const Driver driver(windowOptions("--find circles"), board());
        const auto shown = [&] {
            return std::ranges::count(driver.workspace().findings.overlay().items, Emphasis::Removed,
                                      &OverlayItem::emphasis);
        };
        driver.press(Qt::Key_X);
        driver.click(boardCircles[0].centre);
        QCOMPARE(shown(), 1);
        driver.press(Qt::Key_V);
        QCOMPARE(shown(), 0);
    }

    static void selectsManyOnThePictureAndCopiesThem()
    {
        const Driver driver(windowOptions("--find circles"), board());
        driver.settle();
        QWidget& canvas = driver.workspace().canvas;
        driver.click(boardCircles[2].centre);
        QTest::mouseClick(&canvas, Qt::LeftButton, Qt::ControlModifier, driver.at(boardCircles[0].centre));
        QCOMPARE(driver.text("warning"), "2 selected");
        driver.press(Qt::Key_C, Qt::ControlModifier);
        const QStringList rows = QGuiApplication::clipboard()->text().trimmed().split('\n');
        QCOMPARE(rows.size(), 3);
        QCOMPARE(rows[0], "shape\tnumber\tx\ty\tr\tscore\tresidual\tr_error\tsignificance\tdiameter");
        QCOMPARE(qRound(rows[1].section('\t', -1).toDouble() + rows[2].section('\t', -1).toDouble()), 140);
        QCOMPARE(qRound(rows[1].section('\t', 4, 4).toDouble() + rows[2].section('\t', 4, 4).toDouble()), 70);

        driver.press(Qt::Key_Escape);
        driver.hover({200, 60});
        driver.press(Qt::Key_Return, Qt::ShiftModifier);
        driver.hover({440, 160});
        driver.press(Qt::Key_Return);
        driver.press(Qt::Key_Delete);
        QCOMPARE(detections(driver).size(), 1);
        QCOMPARE(qRound(std::get<Circle>(detections(driver).front().shape).radius), 20);
        driver.trigger("undo");
        driver.press(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(selectedNumbers(driver), std::vector({1, 2, 3}));
    }

    static void selectsManyInTheTable()
    {
        const Driver driver(windowOptions("--find circles"), board());
        driver.trigger("detections");
        auto& table = driver.find<QTableView>();
        const auto click = [&](int row, Qt::KeyboardModifiers modifiers) {
            QTest::mouseClick(table.viewport(), Qt::LeftButton, modifiers,
                              table.visualRect(table.model()->index(row, 0)).center());
            driver.settle();
        };
        click(2, {});
        click(0, Qt::ControlModifier);
        QCOMPARE(selectedNumbers(driver), std::vector({1, 3}));
        click(2, {});
        table.setFocus();
        driver.press(Qt::Key_Up, Qt::ShiftModifier);
        driver.press(Qt::Key_Up, Qt::ShiftModifier);
        QCOMPARE(selectedNumbers(driver), std::vector({1, 2, 3}));
        driver.press(Qt::Key_Down, Qt::ShiftModifier);
        QCOMPARE(selectedNumbers(driver), std::vector({2, 3}));
        driver.click(boardCircles[0].centre);
        QCOMPARE(table.selectionModel()->selectedRows().size(), 1);
    }

    static void polygonsGainAndLoseCorners()
    {
        const Driver driver(windowOptions("--find circles --region polygon:20,20,300,20,90,280"), board());
        driver.settle();
        const auto corners = [&] { return driver.params().regions.included.at(0).points; };
        driver.drag({195, 150}, {330, 260});
        QCOMPARE(corners().size(), 4);
        QVERIFY(distance(corners()[2], {330, 260}) < 1);

        driver.drag({330, 260}, {91, 279});
        QCOMPARE(corners(), std::vector<Point>({{20, 20}, {300, 20}, {90, 280}}));
        driver.trigger("undo");
        driver.hover({20, 20});
        driver.press(Qt::Key_Delete);
        QCOMPARE(corners().size(), 3);
        QCOMPARE(corners().front(), Point(300, 20));
        driver.hover({300, 20});
        driver.press(Qt::Key_Delete);
        QCOMPARE(corners().size(), 3);
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::CorrectingTest)
#include "correcting_test.moc"
