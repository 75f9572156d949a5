// What the window shows while a slider is held, and that it keeps what the user had.
#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/session/session.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/canvas/canvas.h"
#include "ui/panels/series_plot.h"
#include "ui/theme.h"

#include <QDockWidget>
#include <QLabel>
#include <QPainter>
#include <QSlider>
#include <QTest>
#include <QToolBar>
#include <QToolButton>

namespace houghscope::test {
namespace {

constexpr QColor leftOut(0xff, 0x6a, 0x4d);

std::vector<int> numbersOf(const Driver& driver)
{
    std::vector<int> numbers;
    for (const Detection& detection : driver.workspace().findings.detections())
        numbers.push_back(detection.number);
    return numbers;
}

} // namespace

class CalmTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void aHeldSliderShowsWhatItActsOn()
    {
        const Driver driver(windowOptions(), board());
        driver.settle();
        const Point rim = onRim(boardCircles[0], 30);
        driver.drag(driver.editor<QSlider>("canny-high"), 1,
                    [&] { waitUntil([&] { return driver.shows(leftOut, rim); }, "the lost edge"); });
        QVERIFY(!driver.shows(leftOut, rim));
        driver.trigger("undo");

        driver.drag(driver.editor<QSlider>("line-votes"), 1,
                    [&] { waitUntil([&] { return driver.shows(leftOut, {boardLineX, 60}); }, "the lost line"); });
        driver.trigger("undo");
        driver.drag(driver.editor<QSlider>("theta-step"), 0.9, [&] {
            QVERIFY(driver.shows(theme::evidence, {boardLineX, 60}) || driver.shows(theme::evidence, {boardLineX, 64}));
        });
    }

    static void offersEllipsesWhereTheyWouldFindMore()
    {
        QImage picture = board();
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(220, 40, 40));
        painter.drawEllipse(QPointF(410, 230), 45, 28);
        painter.end();
        const Driver driver(windowOptions(), picture);
        auto& advice = driver.find<QToolButton>("advice");
        waitUntil([&] { return advice.isVisible(); }, "the advice");
        QCOMPARE(advice.text(), "Ellipses would find 1 more");
        advice.click();
        driver.settle();
        QCOMPARE(driver.result().shapes<Ellipse>().size(), 1);
        QVERIFY(!advice.isVisible());
    }

    static void theTourGivesEverythingBack()
    {
        const Driver driver(windowOptions("--blur 7"), board());
        driver.settle();
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the tour changes the original.
        const Params before = driver.params();
        driver.trigger("tour");
        waitUntil([&] { return driver.find<QAction>("tour-next").isEnabled(); }, "the first step");
        driver.drag(driver.editor<QSlider>("canny-high"), 0.6);
        driver.trigger("tour-close");
        waitUntil([&] { return driver.result().frame.source.ends_with("picture.png"); }, "the picture");
        driver.settle();
        QVERIFY(driver.params() == before);
        QCOMPARE(driver.workspace().canvas.panes().size(), 1);
    }

    static void thePadCountsEachStroke()
    {
        const Driver driver(windowOptions(), board());
        driver.settle();
        driver.trigger("sketch-pad");
        waitUntil([&] { return driver.result().frame.source == "Sketch pad"; }, "the pad");
        driver.settle();
        driver.drag({100, 100}, {600, 250});
        driver.drag({150, 620}, {500, 380});
        waitUntil([&] { return driver.text("counts").endsWith("2 lines"); }, "both lines");
    }

    static void aClickAddsTheShapeUnderItAndNumbersStay()
    {
        const Driver driver(windowOptions("--find circles --radius-min 30"), board());
        driver.settle();
        driver.press(Qt::Key_H);
        driver.click({40, 40});
        driver.click(boardCircles[2].centre + Point{4, 3});
        waitUntil([&] { return numbersOf(driver).size() == 3; }, "the circle");
        QVERIFY(std::abs(std::get<Circle>(driver.workspace().findings.detections().back().shape).radius -
                         boardCircles[2].radius) < 0.5);

        driver.workspace().findings.remove({driver.workspace().findings.detections().front()});
        driver.settle();
        QCOMPARE(numbersOf(driver), (std::vector{2, 3}));
    }

    static void aDragAfterAStrayClickStartsAnew()
    {
        const Driver driver(windowOptions(), board());
        driver.settle();
        driver.press(Qt::Key_R);
        driver.click({20, 20});
        driver.drag({200, 60}, {300, 170});
        QVERIFY(distance(driver.params().regions.included.at(0).points.at(0), {200, 60}) < 2);
    }

    static void spacePlaysAfterThePlotHasGone()
    {
        const QTemporaryDir folder;
        QVERIFY(board().save(folder.filePath("1.png")) && board(4).save(folder.filePath("2.png")));
        WindowOptions options = windowOptions();
        options.input = folder.path().toStdString();
        const Driver driver(options);
        driver.settle();
        driver.trigger("run-all");
        driver.find<SeriesPlot>().setFocus();
        driver.workspace().session.open(stampedVideo(board(), 3000, 30));
        waitUntil([&] { return driver.workspace().session.isPlaying(); }, "the video");
        driver.press(Qt::Key_Space);
        waitUntil([&] { return !driver.workspace().session.isPlaying(); }, "the pause");
    }

    static void theLanesPresetRaisesNoAlarm()
    {
        QImage road(480, 360, QImage::Format_RGB32);
        road.fill(QColor(60, 60, 60));
        QPainter painter(&road);
        painter.setPen(QPen(Qt::white, 5));
        painter.drawLines(QList<QLine>{{20, 350, 220, 190}, {460, 350, 260, 190}, {0, 250, 120, 160}});
        painter.end();
        const Driver driver(windowOptions(), road);
        driver.trigger("preset-lanes");
        QCOMPARE(driver.text("counts"), "2 lines");
        QVERIFY(!driver.find<QLabel>("warning").isVisible());
        QCOMPARE(driver.editor<QLabel>("max-lines").text(), "Most in each range");
    }

    static void onePanelShowsAtATimeAndTheBarFits()
    {
        Driver driver(windowOptions(), board());
        driver.window().resize(1366, 736);
        for (const char* panel : {"tune", "measure", "answers"})
            driver.trigger(panel);
        QCOMPARE(std::ranges::count_if(driver.window().findChildren<QDockWidget*>(), &QWidget::isVisible), 2);
        QVERIFY(driver.find<QToolBar>("main-bar").sizeHint().width() <= 1366);
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::CalmTest)
#include "calm_test.moc"
