#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/session/player.h"
#include "app/window/session/session.h"
#include "core/geometry.h"
#include "tests/support/brackets.h"
#include "tests/support/plates.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/panels/series_plot.h"

#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QTableWidget>
#include <QTest>

#include <fstream>

namespace houghscope::test {
namespace {

QImage photoOf(const Scene& scene)
{
    const Frame frame = noisyFrame(scene, 2, 1);
    return QImage(frame.pixels.get(), frame.size.width, frame.size.height, frame.size.width, QImage::Format_Grayscale8)
        .copy();
}

QImage photoOf(const cv::Mat& gray)
{
    return QImage(gray.data, gray.cols, gray.rows, gray.cols, QImage::Format_Grayscale8).copy();
}

void openBracketPlan(Driver& driver)
{
    std::ofstream(driver.path("bracket.json").toStdString()) << bracketPlan;
    driver.settle();
    driver.choose("open-plan", driver.path("bracket.json"));
    driver.settle();
}

void clickButton(const Driver& driver, const QString& action)
{
    QTest::mouseClick(&driver.find<QWidget>(action + "-button"), Qt::LeftButton);
    driver.settle();
}

QString cell(const Driver& driver, const QString& table, int row, int column)
{
    const QTableWidgetItem* item = driver.find<QTableWidget>(table).item(row, column);
    return item != nullptr ? item->text() : QString();
}

double valueIn(const Driver& driver, const QString& table, int row)
{
    return QRegularExpression("[0-9.]+").match(cell(driver, table, row, 1)).captured().toDouble();
}

void openPicture(Driver& driver, const QImage& picture, const QString& name)
{
    picture.save(driver.path(name));
    driver.choose("open", driver.path(name));
    waitUntil([&] { return driver.result().frame.source.ends_with(name.toStdString()); }, "the next picture");
    driver.settle();
}

} // namespace

class InspectingTest : public QObject {
    Q_OBJECT

    Bench m_bench{2, 0};
    Plate m_plate = Plate::nominal();
    QImage m_photo = photoOf(m_bench.draw(m_plate, {{}}));

    Point at(Point onPlate) const { return m_bench.corrected(onTable(m_plate, {}, onPlate)); }

    /// Two pixels off and in no order: the clicks must snap.
    void clickCorners(const Driver& driver) const
    {
        driver.settle();
        driver.press(Qt::Key_Q);
        for (const Point corner : {Point{100, 60}, {0, 0}, {100, 0}, {0, 60}})
            driver.click(at(corner) + Point{2, -2});
    }

public:
    static void initMain() { prepareApplication(); }

private slots:
    void goesFromAPictureToAPlanAndAFailedPart()
    {
        Driver driver(windowOptions("--camera-gamma 1"), m_photo);
        clickCorners(driver);
        QCOMPARE(driver.text("problem"), "");
        fillIn(driver, {"100", "60 mm"});
        QCOMPARE(driver.params().scale.plane.size(), 4);

        driver.press(Qt::Key_B);
        driver.click(at({88, 48}));
        QVERIFY(std::abs(valueIn(driver, "offers", 0) - 10) <= 0.03);
        clickButton(driver, "add-check");
        fillIn(driver, {"C", "10,1", "9.9"});
        QVERIFY(driver.text("problem").contains("min 10.1 is above max 9.9"));
        driver.find<QLineEdit>("min").setFocus();
        fillIn(driver, {"9.9", "10,1"});

        driver.click(at({12, 12}));
        driver.click(at({88, 12}));
        QCOMPARE(cell(driver, "offers", 1, 0), "Gap");
        QVERIFY(std::abs(valueIn(driver, "offers", 1) - 66) <= 0.03);
        clickButton(driver, "add-check");
        fillIn(driver, {"pitch", "75.9", "76.1"});
        driver.click(at({50, 0}));
        driver.click(at({0, 30}));
        QVERIFY(cell(driver, "offers", 0, 1).contains("±"));
        QCOMPARE(cell(driver, "offers", 1, 0), "Intersection");
        clickButton(driver, "add-check");
        fillIn(driver, {"corner", "89.9", ""});
        QCOMPARE(driver.text("verdict"), "✓ PASS: 3 checks");
        driver.choose("save-plan", driver.path("plan.json"));

        Plate wide = m_plate;
        wide.holes[2].radius = 5.2;
        const QImage second = photoOf(m_bench.draw(wide, {{{3, -2}, 160}}));
        openPicture(driver, second, "second.png");
        QCOMPARE(driver.text("verdict"), "✗ FAIL: 1 of 3 checks");
        QCOMPARE(cell(driver, "checks", 0, 0) + cell(driver, "checks", 0, 2), "C✗ FAIL");
        QVERIFY(std::abs(valueIn(driver, "checks", 0) - 10.4) <= 0.03);
        QCOMPARE(cell(driver, "checks", 1, 2), "✓ pass");

        Driver another(windowOptions(), second);
        another.settle();
        another.choose("open-plan", driver.path("plan.json"));
        QCOMPARE(another.text("verdict"), "✗ FAIL: 1 of 3 checks");
        openPicture(another, photoOf(m_bench.draw(wide, {})), "empty.png");
        QCOMPARE(another.text("verdict"), "✗ FAIL: the part is absent");
    }

    static void runsAllPartsAndGoesToThoseThatFailed()
    {
        Driver driver(windowOptions());
        QDir().mkdir(driver.path("parts"));
        std::array<Bracket, 5> parts;
        parts[1].holes[0].radius = 4.2;
        parts[3].holes.pop_back();
        for (std::size_t i = 0; i < parts.size(); ++i)
            photoOf(Shot().picture({{parts.at(i), {{}, 30.0 * static_cast<double>(i)}}}))
                .save(driver.path(QString("parts/%1.png").arg(i)));
        driver.settle();
        driver.drop(driver.path("parts"));
        waitUntil([&] { return driver.result().frame.source.ends_with(".png"); }, "the folder");
        openBracketPlan(driver);
        driver.trigger("run-all");
        waitUntil([&] { return driver.text("run-state") == "5 parts: 3 passed, 2 failed"; }, "the tally");

        const SeriesPlot::Series plotted = driver.find<SeriesPlot>().series().at(0);
        QVERIFY(plotted.min == 7.85 && plotted.max == 8.15 && std::abs(plotted.at(1) - 8.4) < 0.03);
        const auto& failed = driver.find<QListWidget>("failed-parts");
        QCOMPARE(failed.count(), 2);
        QCOMPARE(failed.item(0)->text(), "1.png — A: above 8.15");
        QTest::mouseClick(failed.viewport(), Qt::LeftButton, {}, failed.visualItemRect(failed.item(1)).center());
        driver.waitForFrame(3);
        QCOMPARE(driver.text("verdict"), "✗ FAIL: bore is missing");

        driver.choose("export-verdicts", driver.path("verdicts.csv"));
        QFile table(driver.path("verdicts.csv"));
        waitUntil([&] { return table.exists(); }, "the export");
        QVERIFY(table.open(QIODevice::ReadOnly));
        QVERIFY(table.readAll().contains(",7.85,8.15,mm,false,above 8.15,fail,"));
    }

    static void waitsForThePartsOfAVideoAndCountsThem()
    {
        if (!HOUGHSCOPE_FFMPEG)
            QSKIP("needs FFmpeg");
        Driver driver(windowOptions());
        Bracket wide;
        wide.holes[0].radius = 4.2;
        QFile video(driver.path("belt.y4m"));
        QVERIFY(video.open(QIODevice::WriteOnly));
        video.write("YUV4MPEG2 W288 H288 F25:1 Ip A1:1 Cmono\n");
        using Parts = std::vector<std::pair<Bracket, PartPose>>;
        for (const Parts& parts : {Parts{}, Parts{{{}, {}}}, Parts{{{}, {{2, 0}}}}, Parts{}, Parts{{wide, {}}}}) {
            const cv::Mat frame = Shot().picture(parts);
            video.write("FRAME\n" + QByteArray(frame.ptr<char>(), static_cast<qsizetype>(frame.total())));
        }
        video.close();
        driver.settle();
        driver.drop(video.fileName());
        waitUntil([&] { return driver.result().frame.source.ends_with(".y4m"); }, "the video");
        driver.workspace().session.player().setPlaying(false);
        driver.workspace().session.player().seek(0);
        driver.waitForFrame(0);
        openBracketPlan(driver);
        QCOMPARE(driver.text("verdict"), "Waiting for a part");
        for (int i = 1; i < 5; ++i) {
            driver.trigger("step-forward");
            driver.waitForFrame(i);
        }
        QCOMPARE(driver.text("tally"), "2 parts: 1 passed, 1 failed");
        QCOMPARE(driver.text("reasons"), "A: above 8.15");
        driver.trigger("run-all");
        waitUntil([&] { return driver.text("run-state") == "2 parts: 1 passed, 1 failed"; }, "the tally");
        QCOMPARE(driver.find<QListWidget>("failed-parts").item(0)->text(), "Part 2 — A: above 8.15");
    }

    static void takesLimitsAsNominalAndTolerance_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<double>("min");
        QTest::addColumn<double>("max");
        QTest::newRow("both ways") << "8,1 +- 0.2" << 7.9 << 8.3;
        QTest::newRow("with a slash") << "8 +/-0.05 mm" << 7.95 << 8.05;
        QTest::newRow("each way") << "8 +0.2/-0.1" << 7.9 << 8.2;
    }

    static void takesLimitsAsNominalAndTolerance()
    {
        QFETCH(const QString, typed);
        Driver driver(windowOptions(), photoOf(Shot().picture({{Bracket(), {}}})));
        openBracketPlan(driver);
        driver.find<QTableWidget>("checks").setCurrentCell(0, 0);
        driver.settle();
        driver.trigger("edit-check");
        auto& field = driver.find<QLineEdit>("tolerance");
        QCOMPARE(field.text(), "8 ± 0.15");
        field.setFocus();
        fillIn(driver, {"8 +-"});
        QVERIFY(driver.text("problem").contains("such as 10 +- 0.1"));
        fillIn(driver, {typed});
        const Check& check = driver.workspace().document.edits().plan.checks.at(0);
        QTEST(check.min.value_or(0), "min");
        QTEST(check.max.value_or(0), "max");
    }

    void saysWhenCornersDidNotSnap()
    {
        Driver driver(windowOptions("--find circles"), m_photo);
        clickCorners(driver);
        QVERIFY(driver.text("problem").contains("only as exact as your aim"));
    }

    void straightensAPageAndMeasuresOnIt()
    {
        Driver driver(windowOptions(), m_photo);
        driver.settle();
        driver.trigger("plane-sides");
        for (const Point side : {Point{50, 0}, {50, 60}, {0, 30}, {100, 30}})
            driver.click(at(side));
        driver.find<QComboBox>("sheet").setCurrentText("A4");
        fillIn(driver, {driver.find<QLineEdit>("width").text()});
        QCOMPARE(driver.params().scale.plane.at(2).world, (Point{297, 210}));

        driver.press(Qt::Key_9);
        QVERIFY(std::abs(driver.at(at({0, 0})).y() - driver.at(at({100, 0})).y()) <= 1);
        driver.press(Qt::Key_R, Qt::ShiftModifier);
        driver.click(at({0.3, 0.3}));
        driver.click(at({99.7, 0.3}));
        QVERIFY(std::abs(valueIn(driver, "checks", 0) - 297) <= 0.2);
        driver.press(Qt::Key_P, Qt::ShiftModifier);
        for (const Point corner : {Point{99.7, 0.3}, {0.3, 0.3}, {99.7, 59.7}})
            driver.click(at(corner));
        QVERIFY(std::abs(valueIn(driver, "checks", 1) - 35.26) <= 0.1);

        driver.choose("export-rectified", driver.path("page.png"));
        const QImage page(driver.path("page.png"));
        QVERIFY(std::abs(1.0 * page.width() / page.height() - 297 / 210.0) < 0.01);
        QVERIFY(qGray(page.pixel(3, 3)) > 150 && qGray(page.pixel(page.width() - 4, page.height() - 4)) > 150);
        QVERIFY(qGray(page.pixel(page.width() * 42 / 100, page.height() * 28 / 60)) < 80);
    }

    void takesKnownHolesAndLetsAMarkBeDragged()
    {
        Driver driver(windowOptions(), m_photo);
        driver.settle();
        driver.trigger("plane-points");
        for (std::size_t i = 0; i < 4; ++i) {
            const Point centre = m_plate.holes[i].centre;
            driver.click(at(centre) + Point{3, 1});
            fillIn(driver, {QString::number(centre.x), QString::number(centre.y)});
        }
        QVERIFY(distance(driver.params().scale.plane.at(0).picture, at({12, 12})) < 0.3);

        driver.press(Qt::Key_V);
        driver.drag(at({12, 12}), at({0, 0}) + Point{2, 2});
        QVERIFY(distance(driver.params().scale.plane.at(0).picture, at({0, 0})) < 0.3);
        driver.trigger("undo");
        QVERIFY(distance(driver.params().scale.plane.at(0).picture, at({12, 12})) < 0.3);

        openPicture(driver, board(), "smaller.png");
        QVERIFY(driver.notice().contains("marked on a picture of 960x720, and this one is 480x360"));
        QVERIFY(!driver.workspace().findings.detections().at(0).world);
    }

    static void estimatesTheLensOrSaysWhyNot()
    {
        Driver driver(windowOptions(), photoOf(Bench(1).drawChessboard()));
        driver.settle();
        driver.trigger("estimate-lens");
        waitUntil([&] { return driver.params().lens.model.has_value(); }, "a lens");
        const Lens lens = driver.params().lens.model.value_or(Lens());
        QVERIFY(distance(lens.corrected(Bench(1).seen({70, 50})), Bench(1).corrected({70, 50})) < 2);

        driver.trigger("clear-lens");
        openPicture(driver, photoOf(Bench(1).draw(Plate::nominal(), {})), "blank.png");
        driver.trigger("estimate-lens");
        waitUntil([&] { return driver.notice().contains("too few"); }, "the refusal");
        QVERIFY(!driver.params().lens.model);
    }

    static void keepsADimensionOnTrackedShapes()
    {
        const Driver driver(windowOptions("--track on"));
        QDir().mkdir(driver.path("frames"));
        for (int i = 0; i < 4; ++i)
            board(5 * i).save(driver.path(QString("frames/%1.png").arg(i)));
        driver.settle();
        driver.drop(driver.path("frames"));
        waitUntil([&] { return driver.result().frame.source.ends_with(".png"); }, "the folder");
        driver.settle();
        driver.press(Qt::Key_B);
        driver.click(boardCircles[0].centre);
        driver.click({boardLineX, 200});
        clickButton(driver, "keep-dimension");
        const double first = valueIn(driver, "checks", 0);
        for (int i = 1; i < 4; ++i) {
            driver.press(Qt::Key_Period);
            driver.waitForFrame(i);
            QVERIFY(std::abs(valueIn(driver, "checks", 0) - first - 5 * i) < 0.2);
        }
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::InspectingTest)
#include "inspecting_test.moc"
