#include "app/window/findings.h"
#include "core/param_table.h"
#include "core/tuning.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/canvas/canvas.h"
#include "ui/panels/histogram_plot.h"
#include "ui/theme.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QComboBox>
#include <QMenu>
#include <QSlider>
#include <QTabBar>
#include <QTableView>
#include <QTest>
#include <QToolBar>

namespace houghscope::test {
namespace {

double selectedRadius(const Driver& driver)
{
    const auto& selected = driver.workspace().findings.selected();
    return selected ? std::round(std::get<Circle>(selected->shape).radius) : 0;
}

void waitForMark(const Driver& driver, Point point, std::size_t pane)
{
    waitUntil([&] { return driver.shows(theme::evidence, point, pane); }, "the mark");
}

} // namespace

class SeeingTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void drawsOverlaysOnTheirShapes()
    {
        const Driver driver(windowOptions(), board());
        driver.settle();
        QVERIFY(driver.text("counts").endsWith("3 circles"));
        QVERIFY(driver.shows(shapeColor(Line()), {boardLineX, 40}));
        QVERIFY(driver.shows(shapeColor(Circle()), onRim(boardCircles[0], 45)));
        // Beyond the stroke's ends its line is faint, and then gone.
        const QRect beyond(driver.at({40, 300}) - QPoint(3, 3), QSize(7, 7));
        const QImage bare = driver.canvas().copy(beyond.translated(0, 20));
        QVERIFY(!driver.shows(shapeColor(Line()), {40, 300}));
        QVERIFY(driver.canvas().copy(beyond) != bare);
        QVERIFY(driver.shows(shapeColor(Line()), {300, 300}));
        driver.press(Qt::Key_E);
        QCOMPARE(driver.canvas().copy(beyond), bare);
        QVERIFY(driver.shows(shapeColor(Line()), {300, 300}));
        driver.press(Qt::Key_O);
        QVERIFY(!driver.shows(shapeColor(Line()), {boardLineX, 40}));
    }

    static void noKeyDoesTwoThings()
    {
        Driver driver(windowOptions(), board());
        QStringList keys;
        for (const QAction* action : driver.window().findChildren<QAction*>()) {
            for (const QKeySequence& key : action->shortcuts()) {
                QVERIFY2(!keys.contains(key.toString()), qPrintable(key.toString()));
                keys << key.toString();
            }
        }
        QVERIFY(keys.contains("L"));

        QStringList clashes;
        for (const QMenu* menu : driver.window().findChildren<QMenu*>()) {
            QMap<QKeySequence, QString> taken;
            for (const QAction* action : menu->actions()) {
                const QKeySequence letter = QKeySequence::mnemonic(action->text());
                if (!letter.isEmpty() && taken.contains(letter))
                    clashes << action->text() + " / " + taken[letter];
                taken[letter] = action->text();
            }
        }
        QVERIFY2(clashes.isEmpty(), qPrintable(clashes.join("; ")));
    }

    static void showsWhyANearMissWasRejected()
    {
        const Driver driver(windowOptions("--find circles --max-circles 2"), board());
        driver.settle();
        const Circle missed = std::get<Circle>(std::ranges::find_if(driver.result().rejected, [](const Candidate& one) {
                                                   return one.rejection.value_or(Rejection()).key == "max-circles";
                                               })->shape);
        const Point place = onRim(missed, 45);
        driver.hover(place);
        QVERIFY(!driver.shows(shapeColor(missed), place));
        driver.trigger("near-misses");
        QVERIFY(driver.shows(shapeColor(missed), place));
        QCOMPARE(rejectionText({"max-circles", "rank", 3, 2}, driver.result().resolved),
                 "rank 3 is above max-circles 2");
    }

    static void zoomsToTheCursorAndPansAllPanesTogether()
    {
        const Driver driver(windowOptions(), board());
        driver.trigger("side-by-side");
        Canvas& canvas = driver.workspace().canvas;
        const double fitted = canvas.zoom();
        const QPoint anchor = driver.at({390, 120});
        QWheelEvent wheel(anchor, canvas.mapToGlobal(anchor), {}, {0, 600}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&canvas, &wheel);
        QVERIFY(canvas.zoom() > 2 * fitted);
        QVERIFY((driver.at({390, 120}) - anchor).manhattanLength() <= 4);

        const QPoint goal = driver.at({370, 130});
        driver.drag({390, 120}, {370, 130});
        QVERIFY((driver.at({390, 120}) - goal).manhattanLength() <= 2);
        const QPointF between = canvas.panes()[1].box.topLeft() - canvas.panes()[0].box.topLeft();
        QVERIFY((driver.at({390, 120}, 1) - driver.at({390, 120}) - between).manhattanLength() <= 1);
        driver.press(Qt::Key_0);
        QCOMPARE(canvas.zoom(), 1.0);
        driver.press(Qt::Key_F);
        QCOMPARE(canvas.zoom(), fitted);
    }

    static void showsEveryStageAndLevel()
    {
        const Driver driver(windowOptions("--equalize global"), board());
        QList<QImage> seen;
        for (int key = Qt::Key_1; key <= Qt::Key_8; ++key) {
            driver.press(static_cast<Qt::Key>(key));
            QVERIFY(!seen.contains(driver.canvas()));
            seen.append(driver.canvas());
        }
        driver.drag(driver.find<QSlider>("accumulator-radius"), 0.3);
        QVERIFY(!seen.contains(driver.canvas()));
        driver.press(Qt::Key_6);
        driver.find<QComboBox>("level").setCurrentIndex(1);
        driver.settle();
        QVERIFY(!seen.contains(driver.canvas()));
        driver.press(Qt::Key_3, Qt::AltModifier);
        const Canvas& canvas = driver.workspace().canvas;
        QCOMPARE(canvas.panes().size(), 8);
        double covered = 0;
        for (const Pane& pane : canvas.panes())
            covered += pane.cell.width() * pane.cell.height();
        QCOMPARE(qRound(covered), canvas.width() * canvas.height());

        const auto& before = driver.find<HistogramPlot>("gray-levels").bins().counts;
        waitUntil([&] { return !before.empty(); }, "the histogram");
        QCOMPARE(std::reduce(before.begin(), before.end()), 480 * 360);
        QVERIFY(driver.find<HistogramPlot>("equalized-levels").bins().counts != before);
    }

    static void readsTheValuesUnderTheCursor()
    {
        const Driver driver(windowOptions(), board());
        driver.settle();
        driver.hover({30, 40});
        waitUntil([&] { return driver.text("cursor").contains("grey"); }, "the values");
        QCOMPARE(driver.text("cursor"), "x 30  y 40   RGB 40 60 90   grey 57");
    }

    static void linksEdgePixelsAndLineVotes()
    {
        const Driver driver(windowOptions(), board());
        driver.trigger("stage-line-votes");
        driver.trigger("side-by-side");
        const double zeroRow = 479;
        const Point pixel = onRim(boardCircles[0], 90);
        driver.hover(pixel);
        waitForMark(driver, {90, zeroRow + pixel.y}, 1);

        // It votes only near its own direction, unless all cast their whole curves.
        const auto degreesVoted = [&] {
            const Pane& pane = driver.workspace().canvas.panes()[1];
            // Each angle has a tread, and a riser lies between them.
            return (voteSpaceOf(pane.view.stage)
                        ->votesOf({pixel, {0, 1}}, pane.votes(driver.result().resolved))
                        .size() +
                    1) /
                   2;
        };
        QCOMPARE(degreesVoted(), 15);
        driver.trigger("whole-curves");
        QCOMPARE(degreesVoted(), 180);
        QVERIFY(driver.shows(theme::evidence, {45, zeroRow + (pixel.x + pixel.y) / std::numbers::sqrt2}, 1));

        driver.hover({90, zeroRow + 180}, 1);
        QVERIFY(driver.shows(theme::evidence, {10, 180}));
        driver.click({90, zeroRow + 300}, 1);
        const auto selected = driver.workspace().findings.selected().value_or(Detection());
        QVERIFY(distance(selected.shape, boardStroke.to) < 3);
    }

    static void linksEdgePixelsAndCircleVotes()
    {
        const Driver driver(windowOptions("--find circles"), board());
        driver.trigger("stage-circle-votes");
        driver.trigger("side-by-side");
        driver.hover(boardCircles[1].centre, 1);
        waitForMark(driver, onRim(boardCircles[1], 200), 0);

        driver.find<QSlider>("accumulator-radius").setValue(50);
        driver.trigger("whole-curves");
        const Point pixel = onRim(boardCircles[0], 90);
        driver.hover(pixel);
        waitForMark(driver, onRim({pixel, 50}, 160), 1);
    }

    static void selectsOnThePictureAndInTheTable()
    {
        const Driver driver(windowOptions("--find circles"), board());
        driver.trigger("detections");
        auto& table = driver.find<QTableView>();
        const QAbstractItemModelTester tester(table.model());
        const auto diameter = [&](int row) { return std::round(table.model()->index(row, 1).data().toDouble()); };
        table.sortByColumn(1, Qt::AscendingOrder);
        QCOMPARE((QList{diameter(0), diameter(1), diameter(2)}), (QList{40.0, 70.0, 100.0}));
        const auto& sizes = driver.find<HistogramPlot>("size-histogram").bins().counts;
        QCOMPARE(std::reduce(sizes.begin(), sizes.end()), 3);

        driver.click(boardCircles[1].centre);
        QCOMPARE(table.currentIndex().row(), 1);
        waitForMark(driver, onRim(boardCircles[1], 30), 0);
        QVERIFY(!driver.shows(theme::evidence, onRim(boardCircles[0], 30)));

        table.setFocus();
        driver.press(Qt::Key_Down);
        QCOMPARE(selectedRadius(driver), 50.0);
        driver.press(Qt::Key_Delete);
        QCOMPARE(table.model()->rowCount(), 2);
    }

    static void hasATabForEachKindThatIsOn()
    {
        const Driver driver(windowOptions(), board());
        const auto& tabs = driver.find<QTabBar>({}, &driver.find<QWidget>("detections-panel"));
        driver.press(Qt::Key_F6);
        for (const Qt::Key key :
             {Qt::Key_C, Qt::Key_F6, Qt::Key_C, Qt::Key_L, Qt::Key_L, Qt::Key_F6, Qt::Key_S, Qt::Key_L}) {
            driver.press(key);
            for (const Kind* kind : kinds()) {
                const QRect tab = tabs.tabRect(static_cast<int>(kind->index()));
                QVERIFY(!tabs.isVisible() || kind->isSought(driver.params()) == tabs.rect().contains(tab));
            }
        }
        QVERIFY(tabs.isVisible());
    }

    static void fitsEveryButtonOnASmallScreen()
    {
        Driver driver(windowOptions("--find lines,segments,circles,ellipses,arcs"), board());
        driver.window().resize(1366, 736);
        driver.trigger("detections");
        for (const char* stage : {"stage-edges", "stage-circle-votes"}) {
            driver.trigger(stage);
            for (const QToolBar* bar : driver.window().findChildren<QToolBar*>())
                QVERIFY2(!driver.find<QWidget>("qt_toolbar_ext_button", bar).isVisible(),
                         qPrintable(bar->objectName()));
        }
        for (const QString panel : {"tune", "measure", "inspect", "timing"}) {
            driver.trigger(panel);
            QVERIFY2(driver.find<QWidget>(panel + "-panel").width() <= 320, qPrintable(panel));
        }
        QCOMPARE(driver.window().size(), QSize(1366, 736));
    }

    static void showsTheSlidersAndRowsOfWhatMatters()
    {
        Driver driver(windowOptions(), board());
        driver.window().resize(1366, 736);
        driver.settle();
        driver.press(Qt::Key_F6);
        const auto& tabs = driver.find<QTabBar>({}, &driver.find<QWidget>("detections-panel"));
        const auto shownTab = [&] { return tabs.tabText(tabs.currentIndex()); };
        QCOMPARE(shownTab(), "Circles");

        driver.press(Qt::Key_S, Qt::ShiftModifier);
        QCOMPARE(shownTab(), "Arcs");
        const auto& slider = driver.find<QSlider>({}, &driver.find<QWidget>("arc-sweep"));
        waitUntil([&] { return !slider.visibleRegion().isEmpty(); }, "the arcs' sliders");

        const std::vector<Detection>& all = driver.workspace().findings.detections();
        driver.workspace().findings.setSelection({all.begin(), all.begin() + 2});
        QCOMPARE(shownTab(), "Lines");
    }

    static void slidersSpanTheirUsefulRanges()
    {
        const Driver driver(windowOptions("--find ellipses"), board());
        driver.settle();
        driver.drag(driver.editor<QSlider>("significance"), 0.75);
        QVERIFY(std::abs(driver.params().significance.value_or(0) - 25) <= 3);
        driver.type("significance", "-300");
        QCOMPARE(driver.editor<QSlider>("significance").value(), -600);
        driver.drag(driver.editor<QSlider>("axis-max"), 0.5);
        QVERIFY(std::abs(std::stod(paramSpec("axis-max").get(driver.params())) - 250) <= 20);
    }

    static void selectsWithTheCrosshair()
    {
        const Driver driver(windowOptions("--find circles"), board());
        driver.settle();
        const QPoint way = driver.at(boardCircles[0].centre) - driver.workspace().canvas.rect().center();
        for (int moved = 0; moved > way.y(); moved -= 10)
            driver.press(Qt::Key_Up);
        driver.press(Qt::Key_Return);
        QCOMPARE(selectedRadius(driver), 50.0);
        driver.press(Qt::Key_Escape);
        QCOMPARE(selectedRadius(driver), 0.0);
    }

    static void labelsPinsAndRings()
    {
        const Driver driver(windowOptions("--find circles --nested all"), board());
        driver.press(Qt::Key_N);
        driver.press(Qt::Key_D);
        const auto& items = driver.workspace().findings.overlay().items;
        QVERIFY(items.front().label.startsWith("#1  Ø ") && items.front().label.endsWith(" px"));

        driver.press(Qt::Key_P);
        bool showedRing = false;
        driver.drag(driver.editor<QSlider>("radius-min"), 0.5, [&] {
            const Circle ring{{239.5, 179.5}, driver.params().of<Circle>().space.radiusMin.value_or(0)};
            showedRing = driver.shows(theme::evidence, onRim(ring, 180));
        });
        QVERIFY(showedRing);
        QCOMPARE(driver.text("counts"), "0 circles");
        QCOMPARE(std::ranges::count(items, Emphasis::Pinned, &OverlayItem::emphasis), 3);
        QVERIFY(driver.text("warning").contains("pinned: 3 circles"));
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::SeeingTest)
#include "seeing_test.moc"
