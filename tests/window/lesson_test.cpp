#include "app/window/document.h"
#include "core/geometry.h"
#include "core/param_table.h"
#include "core/views.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/canvas/canvas.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/angle_dial.h"
#include "ui/theme.h"

#include <QAction>
#include <QSlider>
#include <QTest>
#include <QUndoStack>

namespace houghscope::test {
namespace {

const Pane& votePane(const Driver& driver)
{
    return driver.workspace().canvas.panes().back();
}

Point cellOf(const Driver& driver, const Shape& shape)
{
    const Pane& pane = votePane(driver);
    return voteSpaceOf(pane.view.stage)->peakOf(shape, pane.votes(driver.result().resolved)).value_or(Point());
}

/// The brightest grey within two pixels of the screen.
int brightness(const Driver& driver, QPoint at)
{
    const QImage near = driver.canvas().copy(QRect(at - QPoint(2, 2), QSize(5, 5)));
    int maximum = 0;
    for (int i = 0; i < 25; ++i)
        maximum = std::max(maximum, qGray(near.pixel(i % 5, i / 5)));
    return maximum;
}

int brightness(const Driver& driver, Point cell)
{
    return brightness(driver, driver.at(cell, 1));
}

/// Whether the white ring of a crossing is around the cell.
bool isRinged(const Driver& driver, Point cell)
{
    return std::ranges::all_of(std::array{QPoint(-11, 0), QPoint(11, 0), QPoint(0, 11)},
                               [&](QPoint offset) { return brightness(driver, driver.at(cell, 1) + offset) >= 250; });
}

void showVotes(const Driver& driver, const QString& stage)
{
    driver.trigger("stage-" + stage);
    driver.trigger("side-by-side");
}

void waitForPad(const Driver& driver)
{
    waitUntil([&] { return driver.result().frame.source == "Sketch pad"; }, "the pad");
    driver.settle();
}

QString angles(const Driver& driver)
{
    return toQt(anglesText(driver.params().angles));
}

} // namespace

class LessonTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void sketchedPointsCrossAtTheirLineAndCircle()
    {
        const Driver driver(windowOptions(), board());
        driver.trigger("sketch-pad");
        waitForPad(driver);
        QCOMPARE(votePane(driver).view.stage, voteStage(kindOf(Line())));
        const Point diagonal = cellOf(driver, Line{600 / std::numbers::sqrt2, 45});
        for (const Point point : {Point{100, 500}, {300, 300}, {600, 620}})
            driver.click(point);
        QVERIFY(!isRinged(driver, diagonal));
        driver.click({520, 80});
        QVERIFY(isRinged(driver, diagonal));

        const Point level = cellOf(driver, Line{400, 90});
        driver.drag({50, 400}, {650, 400});
        QVERIFY(isRinged(driver, level));
        driver.press(Qt::Key_Backspace);
        QVERIFY(!isRinged(driver, level) && isRinged(driver, diagonal));

        driver.press(Qt::Key_Y, Qt::ShiftModifier);
        driver.press(Qt::Key_8);
        QCOMPARE(votePane(driver).view.radius, 150);
        const Point centre{350, 380};
        for (const double degrees : {10, 100, 170, 260})
            driver.click(centre + 150 * unitVector(degrees));
        QVERIFY(isRinged(driver, centre));
    }

    static void pinsOnlyEdgePixelsOfAPicture()
    {
        const Driver driver(windowOptions("--find lines"), board());
        driver.press(Qt::Key_O);
        driver.press(Qt::Key_Y);
        driver.hover({300, 300});
        waitUntil([&] { return driver.shows(theme::evidence, {300, 300}); }, "the edges");
        driver.click({50, 50});
        QVERIFY(driver.notice().startsWith("There is no edge pixel"));
        for (const double x : {220, 310, 400})
            driver.click({x, 297});
        driver.hover({50, 50});
        QVERIFY(isRinged(driver, cellOf(driver, Line{298.5, 90})));

        driver.workspace().session.open(stampedVideo(board(), 1, 1));
        waitUntil([&] { return driver.result().frame.source == "Stamped video"; }, "the video");
        QVERIFY(!driver.find<QAction>("unpin-last").isEnabled());
    }

    static void replaysTheVotingRowByRow()
    {
        const Driver driver(windowOptions("--find lines"), board());
        driver.press(Qt::Key_O);
        showVotes(driver, "line-votes");
        const QImage complete = driver.canvas();
        const Point upright = cellOf(driver, Line{boardLineX - 1.5, 0.5});
        const Point level = cellOf(driver, Line{298.5, 90});
        const int full = brightness(driver, upright);
        QCOMPARE_GT(brightness(driver, level), 170);

        auto& voting = driver.find<QSlider>("voting");
        driver.drag(voting, 0);
        QCOMPARE_LT(brightness(driver, upright), 10);
        driver.drag(voting, 0.3);
        QVERIFY(brightness(driver, upright) > 60 && brightness(driver, upright) < full - 20);
        QCOMPARE_LT(brightness(driver, level), 10);

        driver.drag(voting, 0.9);
        driver.press(Qt::Key_Z);
        waitUntil([&] { return !driver.find<QAction>("replay-votes").isChecked(); }, "the end");
        driver.settle();
        QCOMPARE(driver.canvas(), complete);
    }

    static void centresPeakAtAllRadiiAndFocusAtTheirOwn()
    {
        const Driver driver(windowOptions("--find circles"), board());
        driver.press(Qt::Key_O);
        showVotes(driver, "circle-votes");
        for (const Circle& circle : boardCircles)
            QCOMPARE_GT(brightness(driver, circle.centre), 150);
        for (const Point elsewhere : {Point{boardLineX, 180}, {100, 180}, {300, 300}, {240, 160}})
            QCOMPARE_LT(brightness(driver, elsewhere), 60);

        auto& radius = driver.find<QSlider>("accumulator-radius");
        for (const Circle& focused : boardCircles) {
            radius.setValue(qRound(focused.radius));
            driver.settle();
            for (const Circle& circle : boardCircles)
                QCOMPARE(brightness(driver, circle.centre) > 150, circle == focused);
        }
        radius.setValue(52);
        driver.press(Qt::Key_Z, Qt::ShiftModifier);
        waitUntil([&] { return !driver.find<QAction>("sweep-radius").isChecked(); }, "the end");
        QCOMPARE(radius.value(), 58);
    }

    static void theTourRunsOnTheSceneAndGivesTheParametersBack()
    {
        const Driver driver(windowOptions("--find segments --blur 9"), board());
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the tour changes the original.
        const Params own = driver.params();
        driver.press(Qt::Key_F1, Qt::ShiftModifier);
        const auto waitForStep = [&] {
            waitUntil([&] { return driver.find<QAction>("tour-next").isEnabled(); }, "the step");
            driver.settle();
        };
        const Stage lines = voteStage(kindOf(Line()));
        const Stage circles = voteStage(kindOf(Circle()));
        const std::array stages{
            Stage::Edges, lines, lines, lines, lines, circles, circles, circles, voteStage(kindOf(Match()))};
        for (std::size_t step = 0; step < stages.size(); ++step) {
            waitForStep();
            QVERIFY(driver.text("tour-title").startsWith(QString::number(step + 1)));
            QCOMPARE(votePane(driver).view.stage, stages.at(step));
            QCOMPARE(driver.workspace().session.source().kind, SourceKind::Scene);
            if (step == 2 || step == 5) {
                const auto isCrossing = [&](const Candidate& one) {
                    return &kindOf(one.shape) == stageSpec(stages.at(step)).kind &&
                           isRinged(driver, cellOf(driver, one.shape));
                };
                QVERIFY(std::ranges::any_of(driver.result().kept, isCrossing));
            }
            QTest::keyClick(driver.workspace().window.windowHandle(), Qt::Key_PageDown);
        }
        waitForPad(driver);
        driver.press(Qt::Key_PageUp);
        waitForStep();
        QCOMPARE(driver.workspace().session.source().kind, SourceKind::Scene);
        driver.trigger("tour-close");
        QVERIFY(driver.params() == own);
    }

    static void dragsAnglesOnTheVotes()
    {
        const Driver driver(windowOptions("--find lines"), board());
        showVotes(driver, "line-votes");
        driver.drag({100, 100}, {80, 100}, 1);
        QCOMPARE(angles(driver), "80:100");
        QCOMPARE(driver.text("counts"), "1 line");
        QCOMPARE(driver.workspace().document.history().count(), 1);
        driver.drag({100, 100}, {120, 100}, 1);
        QCOMPARE(angles(driver), "80:120");
        driver.drag({90, 100}, {170, 100}, 1);
        QCOMPARE(angles(driver), "160:20");
        driver.drag({60, 100}, {70, 100}, 1);
        QCOMPARE(angles(driver), "160:20,60:70");
        driver.drag({60, 100}, {70, 100}, 1);
        QCOMPARE(angles(driver), "160:20");
    }

    static void dragsAnglesOnTheDial()
    {
        const Driver driver(windowOptions("--find lines"), board());
        driver.settle();
        auto& dial = driver.editor<AngleDial>("angles");
        QTest::mousePress(&dial, Qt::LeftButton, {}, AngleDial::rimAt(-30).toPoint());
        for (const double theta : {0, 30})
            QTest::mouseMove(&dial, AngleDial::rimAt(theta).toPoint());
        QTest::mouseRelease(&dial, Qt::LeftButton, {}, AngleDial::rimAt(30).toPoint());
        driver.settle();
        QCOMPARE(angles(driver), "150:30");
        QCOMPARE(driver.workspace().document.history().count(), 1);
        QCOMPARE(driver.text("counts"), "1 line");
        QTest::mouseDClick(&dial, Qt::LeftButton, {}, AngleDial::rimAt(185).toPoint());
        QCOMPARE(angles(driver), "");
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::LessonTest)
#include "lesson_test.moc"
