// Each test does one job as a person would, by mouse and keys.
#include "app/io/files.h"
#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/session/session.h"
#include "core/kind.h"
#include "tests/support/keys.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/canvas/canvas.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/panels/series_plot.h"

#include <QComboBox>
#include <QFile>
#include <QInputDialog>
#include <QPainter>
#include <QTest>
#include <QToolButton>

#include <ranges>

namespace houghscope::test {
namespace {

QImage photoOf(const Scene& scene)
{
    const cv::Mat gray = scene.picture();
    return QImage(gray.data, gray.cols, gray.rows, gray.cols, QImage::Format_Grayscale8).copy();
}

/// Five at random, and one upright at (275, 165).
QImage keys()
{
    Scene scene({330, 220}, 60, 1);
    strewKeys(scene, 5, 200);
    paintKey(scene, {{275, 165}}, 200);
    return photoOf(scene);
}

const Analysis& analysisOf(const Driver& driver)
{
    return *driver.workspace().session.analysis();
}

std::size_t outlineLength(const Driver& driver)
{
    return static_cast<std::size_t>(
        std::ranges::distance(std::views::join(driver.result().resolved.of<Match>().outlines.at(0)->chains)));
}

/// A ruled sheet, turned by 7 degrees.
QImage sheet()
{
    Scene scene({480, 360}, 50, 1);
    const auto at = [](double x, double y) { return Point{240, 180} + turned({x, y}, unitVector(7)); };
    scene.roundedBox(at(0, 0), {180, 120}, 0, 7, 220);
    for (int i = -2; i <= 2; ++i) {
        scene.stroke(at(-100, 35 * i), at(100, 35 * i), 2, 60);
        scene.stroke(at(50 * i, -70), at(50 * i, 70), 2, 60);
    }
    return photoOf(scene);
}

WindowOptions onThrownBall(const QTemporaryDir& folder)
{
    QByteArray video = "YUV4MPEG2 W400 H300 F30:1 Cmono\n";
    for (int index = 0; index < 36; ++index) {
        // It is caught after 27 frames.
        const double time = std::min(index, 27) / 30.0;
        Scene scene({400, 300}, 60, index);
        scene.disc({30 + 350 * time, 250 - 440 * time + 490.5 * time * time}, 12, 210);
        scene.addNoise(3);
        video.append("FRAME\n").append(QByteArrayView(scene.picture().data, qsizetype{400} * 300));
    }
    saveFile(folder.filePath("throw.y4m"), video);
    WindowOptions options = windowOptions();
    options.input = folder.filePath("throw.y4m").toStdString();
    return options;
}

} // namespace

class JobsTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void aBoxRoundOneFindsThemAll()
    {
        Driver driver(windowOptions(), keys());
        driver.settle();
        driver.trigger("find-templates");
        driver.drag({300, 115}, {325, 135});
        QVERIFY(driver.notice().contains("blank"));
        driver.drag({225, 138}, {325, 192});
        QCOMPARE(driver.text("counts"), "6 matches");
        QVERIFY(driver.shows(shapeColor(Match()), {231, 165}));

        const std::size_t whole = outlineLength(driver);
        driver.press(Qt::Key_J, Qt::AltModifier);
        driver.drag({314, 172}, {314, 185});
        QVERIFY(outlineLength(driver) < whole - 10);
        QCOMPARE(driver.text("counts"), "6 matches");

        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the original is edited.
        const Params taught = driver.params();
        driver.choose("save-work", driver.path("keys.houghscope"));
        driver.trigger("undo");
        QCOMPARE(outlineLength(driver), whole);
        driver.trigger("redo");
        WindowOptions options = windowOptions();
        options.input = driver.path("keys.houghscope").toStdString();
        const Driver later(options);
        waitUntil([&] { return later.params() == taught; }, "the template");
    }

    static void moreLikeThisLeadsToABox()
    {
        const Driver driver(windowOptions("--find lines"), keys());
        driver.settle();
        driver.press(Qt::Key_L, Qt::ShiftModifier);
        driver.click({240, 155});
        driver.drag({225, 138}, {325, 192});
        QCOMPARE(driver.text("counts"), "6 matches");
    }

    static void coinsAreSummedAndCorrected()
    {
        QImage coins(400, 200, QImage::Format_RGB32);
        coins.fill(QColor(40, 45, 50));
        QPainter painter(&coins);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        for (int i = 0; i < 5; ++i) {
            painter.setBrush(i < 3 ? QColor(184, 115, 70) : QColor(195, 165, 75));
            painter.drawEllipse(QPointF(50 + 75 * i, 100), i < 3 ? 28.1 : 29.6, i < 3 ? 28.1 : 29.6);
        }
        painter.end();
        Driver driver(windowOptions(), coins);
        driver.settle();
        driver.press(Qt::Key_N, Qt::ShiftModifier);
        QCOMPARE(driver.workspace().findings.overlay().summary, "3 × orange  ·  2 × yellow");

        driver.press(Qt::Key_H, Qt::ShiftModifier);
        driver.click({50, 100});
        fillIn(driver, {"2 cent", "0,02"});
        driver.click({350, 100});
        fillIn(driver, {"10 cent", "0.1"});
        QCOMPARE(driver.workspace().findings.overlay().summary, "Total value 0.26  ·  3 × 2 cent  ·  2 × 10 cent");

        driver.press(Qt::Key_V);
        driver.click({125, 100});
        driver.press(Qt::Key_M, Qt::ShiftModifier);
        fillIn(driver, {"10 cent"});
        QCOMPARE(analysisOf(driver).counts.total().value_or(0), 0.34);
        driver.choose("export-detections", driver.path("RoiSet.zip"));
        waitUntil([&] { return driver.notice().startsWith("Saved"); }, "the file");
        QCOMPARE(openLocalFile(driver.path("RoiSet.zip"))->readAll().count("Iout"), 5);
    }

    static void aTeacherReadsOffG()
    {
        if (HOUGHSCOPE_FFMPEG == 0)
            QSKIP("This build reads no video.");
        const QTemporaryDir folder;
        const Driver driver(onThrownBall(folder));
        driver.settle();

        driver.press(Qt::Key_K);
        driver.drag({50, 280}, {350, 280});
        auto& dialog = driver.find<QInputDialog>();
        dialog.setTextValue("3 m");
        dialog.accept();
        driver.settle();
        driver.trigger("plot-motion");
        waitUntil([&] { return !driver.find<QAction>("cancel-run").isEnabled(); }, "the run");

        QCOMPARE(driver.find<QComboBox>("plotted").currentText(), "y of the circle, m");
        driver.find<QComboBox>("fit-trend").setCurrentText("Parabola");
        auto& plot = driver.find<SeriesPlot>();
        QTest::mouseClick(&plot, Qt::LeftButton, {}, {qRound(plot.xOf(1)), 40});
        for (int step = 0; step < 24; ++step)
            QTest::keyClick(&plot, Qt::Key_Right, Qt::ShiftModifier);
        QVERIFY2(std::abs(plot.trend().value_or(Trend()).derivatives[2] + 9.81) < 0.06, qPrintable(plot.trendText()));
        QVERIFY(plot.trendText().startsWith("Acceleration -9."));

        driver.workspace().findings.select(std::nullopt);
        driver.trigger("rerun");
        waitUntil([&] { return !driver.find<QAction>("cancel-run").isEnabled(); }, "the second run");
        QCOMPARE(driver.find<QComboBox>("plotted").currentText(), "y of the circle, m");
        driver.choose("export-plot", driver.path("plot.csv"));
        QVERIFY(
            openLocalFile(driver.path("plot.csv"))->readAll().startsWith("frame,time_s,\"y of the circle, m\"\n0,0,"));
    }

    static void offersToTrackWhatARunLoses()
    {
        if (HOUGHSCOPE_FFMPEG == 0)
            QSKIP("This build reads no video.");
        const QTemporaryDir folder;
        const Driver driver(onThrownBall(folder));
        const auto awaitRun = [&] {
            waitUntil([&] { return !driver.find<QAction>("cancel-run").isEnabled(); }, "the run");
        };
        driver.settle();
        driver.trigger("run-all");
        awaitRun();
        auto& plot = driver.find<SeriesPlot>();
        emit plot.chosen(0);
        driver.waitForFrame(0);
        driver.click({42, 250});
        QVERIFY(driver.notice().startsWith("Without tracking"));

        driver.find<QToolButton>("accept-offer").click();
        awaitRun();
        driver.find<QComboBox>("plotted").setCurrentText("Diameter of the circle, px");
        QCOMPARE(plot.series().at(0).unit, "px");
        QCOMPARE(std::ranges::count_if(plot.series().at(0).values, [](double size) { return std::abs(size - 24) < 1; }),
                 36);
    }

    static void aSheetIsCrossedLevelledAndStraightened()
    {
        const Driver driver(windowOptions(), sheet());
        driver.settle();
        driver.trigger("derive-crossings");
        QCOMPARE(std::ranges::count_if(analysisOf(driver).derived.crossings,
                                       [](const LineCrossing& one) { return one.row > 0; }),
                 25);
        driver.trigger("derive-vanishing-points");
        QCOMPARE(analysisOf(driver).derived.vanishingPoints.size(), 2);

        driver.press(Qt::Key_V, Qt::ShiftModifier);
        driver.settle();
        const Point right = unitVector(7);
        QVERIFY(std::abs(driver.at(Point{240, 180} + 170 * right).y() - driver.at(Point{240, 180} - 170 * right).y()) <=
                1);
        driver.trigger("undo");
        driver.press(Qt::Key_Q, Qt::ShiftModifier);
        driver.settle();
        const Size shown = driver.workspace().canvas.panes().at(0).shown;
        QVERIFY(std::abs(1.0 * shown.width / shown.height - 1.5) < 0.01);
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::JobsTest)
#include "jobs_test.moc"
