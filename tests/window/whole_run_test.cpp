#include "app/io/files.h"
#include "app/window/findings.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/panels/series_plot.h"

#include <QComboBox>
#include <QPainter>
#include <QTest>

namespace houghscope::test {
namespace {

void awaitRun(const Driver& driver)
{
    waitUntil([&] { return !driver.find<QAction>("cancel-run").isEnabled(); }, "the run");
    driver.settle();
}

void clickPlot(const Driver& driver, std::int64_t index)
{
    auto& plot = driver.find<SeriesPlot>();
    QTest::mouseClick(&plot, Qt::LeftButton, {}, {qRound(plot.xOf(index)), 40});
    driver.waitForFrame(index);
}

QString plotted(const Driver& driver)
{
    QStringList values;
    for (const double value : driver.find<SeriesPlot>().series().at(0).values)
        values << QString::number(value, 'f', 0);
    return values.join(' ');
}

} // namespace

class WholeRunTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private:
    WindowOptions onFolder(const QString& flags) const
    {
        WindowOptions options = windowOptions("--find circles " + flags);
        options.input = m_folder.path().toStdString();
        return options;
    }

    QTemporaryDir m_folder;

private slots:
    /// The circles move right. The fourth picture lacks one, and the sixth is damaged.
    void initTestCase()
    {
        for (int index = 0; index < 7; ++index) {
            QImage picture = board(2 * index);
            if (index == 3)
                QPainter(&picture).fillRect(340, 70, 110, 100, picture.pixelColor(0, 0));
            QVERIFY(picture.save(m_folder.filePath(QString("%1.png").arg(index))));
        }
        saveFile(m_folder.filePath("5.png"), "damaged");
    }

    void speaksOfOneShapeInTheSingular()
    {
        const Driver driver(onFolder("--max-circles 1"));
        driver.settle();
        driver.trigger("run-all");
        awaitRun(driver);
        QCOMPARE(driver.text("run-state"), "6 files: 1 circle; 1 could not be read");
    }

    void saysThatAnExportedListWasCut()
    {
        const Driver driver(onFolder("--max-circles 2"));
        driver.settle();
        driver.choose("export-all", driver.path("all.csv"));
        waitUntil([&] { return driver.notice().startsWith("Saved"); }, "the export");
        QVERIFY2(driver.notice().contains("In 5 frames, first in 0.png: kept the 2 strongest of 3 circles"),
                 qPrintable(driver.notice()));
    }

    void plotsTheCountAndGoesToWhereItFails()
    {
        Driver driver(onFolder(""));
        driver.settle();
        driver.window().resize(1366, 736);
        driver.press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        awaitRun(driver);
        QCOMPARE(driver.window().size(), QSize(1366, 736));
        QCOMPARE(plotted(driver), "3 3 3 2 3 nan 3");
        QCOMPARE(driver.text("run-state"), "6 files: 2 to 3 circles; 1 could not be read");
        clickPlot(driver, 1);
        driver.press(Qt::Key_PageDown);
        driver.waitForFrame(3);
        QCOMPARE(driver.text("counts"), "2 circles");

        driver.press(Qt::Key_H);
        driver.drag({361, 120}, {431, 120});
        QCOMPARE(plotted(driver), "3 3 3 3 3 nan 3");
        driver.choose("export-all", driver.path("all.csv"));
        const QString table = driver.textOf("all.csv");
        QCOMPARE(table.count(",circle,"), 18);
        QCOMPARE(table.count(",true\n"), 1);

        driver.type("radius-min", "30");
        QCOMPARE(driver.text("run-state"), "Made with earlier parameters");
        driver.choose("export-all", driver.path("again.jsonl"));
        awaitRun(driver);
        QCOMPARE(driver.textOf("again.jsonl").count("\"number\""), 12);
    }

    void plotsWhereATrackedShapeGoes()
    {
        const Driver driver(onFolder("--track on"));
        driver.settle();
        driver.trigger("run-all");
        awaitRun(driver);
        QCOMPARE(plotted(driver), "3 3 3 2 3 nan 3");
        clickPlot(driver, 2);
        driver.click(boardCircles[1].centre);
        auto& choice = driver.find<QComboBox>("plotted");
        choice.setCurrentText("Diameter of the circle, px");
        QCOMPARE(plotted(driver), "70 70 70 nan 70 nan 70");
        choice.setCurrentText("x of the circle, px");
        const std::vector<double> xs = driver.find<SeriesPlot>().series().at(0).values;
        QVERIFY(std::abs(xs.at(0) - 390) < 1 && std::abs(xs.at(6) - 402) < 2);
        clickPlot(driver, 6);
        const Shape selected = driver.workspace().findings.selected().value_or(Detection()).shape;
        QCOMPARE(qRound(std::get<Circle>(selected).centre.x), 402);
        driver.trigger("rerun");
        awaitRun(driver);
        QCOMPARE(choice.currentText(), "x of the circle, px");
    }

    void plotsPixelsWhereTheScaleIsForOnePicture()
    {
        WindowOptions options = onFolder("--track on --pixel-size 0.5");
        Params params = options.params.value_or(Params());
        params.scale.markedOn = m_folder.filePath("0.png").toStdString();
        options.params = params;
        const Driver driver(options);
        driver.settle();
        driver.trigger("run-all");
        awaitRun(driver);
        QVERIFY(driver.notice().contains("In 5 frames, first in 1.png: not calibrated"));
        driver.click(boardCircles[1].centre);
        driver.find<QComboBox>("plotted").setCurrentText("Diameter of the circle, px");
        QCOMPARE(plotted(driver), "70 70 70 nan 70 nan 70");
    }

    void reportsAllUnlessItIsCancelled()
    {
        const Driver driver(onFolder(""));
        driver.settle();
        driver.find<QAction>("run-all").trigger();
        driver.trigger("cancel-run");
        QCOMPARE(driver.text("run-state"), "Stopped after 0 of 7 files");

        driver.choose("report-all", driver.path("all.html"));
        awaitRun(driver);
        const QString page = driver.textOf("all.html");
        QVERIFY(page.contains("17 circles in 6 pictures") && page.contains("5.png: "));
        QCOMPARE(page.count("data:image/jpeg"), 6);

        driver.drop(m_folder.filePath("0.png"));
        waitUntil([&] { return !driver.find<SeriesPlot>().isVisible(); }, "the plot to close");
        QVERIFY(!driver.find<QAction>("export-all").isEnabled());
    }

    static void framesStillToComeKeepTheRateOfTheRest()
    {
        SeriesPlot plot;
        plot.setTimes({0, 0.5, 1});
        plot.setSeries({}, 9, {});
        QCOMPARE(plot.table().rows.back().at(1), "4");
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::WholeRunTest)
#include "whole_run_test.moc"
