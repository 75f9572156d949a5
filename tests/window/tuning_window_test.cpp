#include "app/io/labels.h"
#include "app/window/document.h"
#include "app/window/session/player.h"
#include "app/window/tuning/searches.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/example_marks.h"
#include "ui/panels/tuning_panel.h"

#include <QAction>
#include <QCheckBox>
#include <QFile>
#include <QProgressBar>
#include <QTest>
#include <QToolButton>
#include <QUndoStack>

#include <atomic>

namespace houghscope::test {
namespace {

constexpr Circle large = boardCircles[0];
constexpr Circle middling = boardCircles[1];
constexpr Circle small = boardCircles[2];

Point rimOf(const Circle& circle, double side = 1)
{
    return {circle.centre.x + side * circle.radius, circle.centre.y};
}

void pressButton(const Driver& driver, const QString& action)
{
    auto& button = driver.find<QToolButton>(action + "-button");
    QVERIFY(button.isVisible() && button.isEnabled());
    QTest::mouseClick(&button, Qt::LeftButton);
    driver.settle();
}

QList<int> radii(const Driver& driver)
{
    QList<int> found;
    for (const Circle& circle : driver.result().shapes<Circle>())
        found << qRound(circle.radius);
    std::ranges::sort(found);
    return found;
}

/// The leftmost point of the ring that marks a circle.
Point markOf(const Driver& driver, const Circle& circle)
{
    return rimOf({circle.centre, circle.radius + markClearance / driver.workspace().canvas.panes().at(0).scale()}, -1);
}

int steps(const Driver& driver)
{
    return driver.workspace().document.history().index();
}

} // namespace

class TuningWindowTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void explainsADrawnCircleAndAppliesTheChange()
    {
        const Driver driver(windowOptions("--radius-max 40"), board());
        driver.press(Qt::Key_A);
        driver.drag(rimOf(large, -1), rimOf(large));
        QCOMPARE(driver.text("answer"), "Lost in the circle votes stage: radius 50 is above “Largest radius” 40.");
        QVERIFY(driver.text("remedy").startsWith("Circles: Largest radius → "));
        QCOMPARE(radii(driver), QList({20, 35}));

        pressButton(driver, "apply-answer");
        QCOMPARE(radii(driver), QList({20, 35, 50}));
        QVERIFY(driver.text("answer").startsWith("It is now found"));
        QCOMPARE(steps(driver), 1);
        driver.trigger("undo");
        QCOMPARE(radii(driver), QList({20, 35}));
        QCOMPARE(driver.text("answer"), "");
    }

    static void explainsWithoutCountingErasedShapes()
    {
        const Driver driver(windowOptions("--find circles --radius-max 40"), board());
        driver.press(Qt::Key_X);
        driver.click(rimOf(small));
        driver.press(Qt::Key_A);
        driver.drag(rimOf(large, -1), rimOf(large));
        QVERIFY2(driver.text("remedy").contains("from 1 to 2"), qPrintable(driver.text("remedy")));
        pressButton(driver, "apply-answer");
        QCOMPARE(driver.text("counts"), "2 circles");
    }

    static void explainsALineByKeyboardAndSeveralChangesAreOneStep()
    {
        const Driver driver(windowOptions("--line-votes 300 --angles 170:10"), board());
        driver.press(Qt::Key_A, Qt::ShiftModifier);
        driver.hover(boardStroke.from);
        driver.press(Qt::Key_Return);
        for (int i = 0; i < 15; ++i)
            driver.press(Qt::Key_Right);
        driver.press(Qt::Key_Return);
        QVERIFY(driver.text("answer").contains("theta 90 is outside angles 170:10"));
        QVERIFY(driver.text("answer").contains("votes are not above “Votes” 300"));
        driver.press(Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(driver.result().shapes<Line>().size(), 2);
        QCOMPARE(steps(driver), 1);
    }

    static void withdrawsAnAnswerThatNoLongerHolds()
    {
        const Driver driver(windowOptions("--radius-max 40"), board());
        driver.press(Qt::Key_A);
        driver.drag(rimOf(large, -1), rimOf(large));
        driver.type("blur", "7");
        QCOMPARE(driver.text("answer"), "");
        QVERIFY(!driver.find<QAction>("apply-answer").isEnabled());

        driver.drag({20, 200}, {80, 200});
        QVERIFY(driver.text("answer").contains("No change that was tried"));
        QVERIFY(!driver.find<QAction>("apply-answer").isEnabled());
    }

    static void tunesForClickedAndDrawnMarks()
    {
        const Driver driver(windowOptions("--radius-max 40"), board());
        driver.press(Qt::Key_F9);
        pressButton(driver, "want");
        driver.click(rimOf(middling));
        driver.click(rimOf(small));
        pressButton(driver, "shun");
        driver.click(rimOf(small));
        pressButton(driver, "want-circle");
        driver.drag(rimOf(large, -1), rimOf(large));
        QCOMPARE(driver.text("mark-summary"), "2 wanted and 1 unwanted, on 1 frame.");
        QVERIFY(driver.shows(wantedColor, markOf(driver, middling)));

        pressButton(driver, "start-tuning");
        QCOMPARE(driver.text("tuning-scores"), "F1 0.50 → 1.00");
        QCOMPARE(radii(driver), QList({35, 50}));
        QCOMPARE(driver.result().shapes<Line>().size(), 2);
        QVERIFY(driver.find<QWidget>("unmarked-hint").isVisible());
        driver.trigger("undo");
        QVERIFY(driver.params() == windowOptions("--radius-max 40").params);
        QCOMPARE(driver.text("tuning-scores"), "");

        pressButton(driver, "want");
        driver.click(rimOf(large));
        QCOMPARE(driver.text("mark-summary"), "1 wanted and 1 unwanted, on 1 frame.");
        driver.trigger("undo");
        QCOMPARE(driver.text("mark-summary"), "2 wanted and 1 unwanted, on 1 frame.");
    }

    static void wantsAllThatHasNoMarkYet()
    {
        const Driver driver(windowOptions("--find circles"), board());
        driver.press(Qt::Key_U);
        driver.click(rimOf(small));
        pressButton(driver, "want-all");
        pressButton(driver, "want-all");
        QCOMPARE(driver.text("mark-summary"), "2 wanted and 1 unwanted, on 1 frame.");
        QCOMPARE(steps(driver), 2);
    }

    static void thePictureStaysLiveDuringASearch()
    {
        const Driver driver(windowOptions(), board());
        driver.settle();
        std::atomic<bool> isRunning = false;
        TuningPanel panel;
        panel.placeActions(driver.workspace().window);
        Searches searches(driver.workspace(), panel);
        const auto endless = [&isRunning, frame = driver.result().frame](Pipeline& pipeline,
                                                                         const KeepGoing& keepGoing) {
            while (keepGoing(0)) {
                pipeline.run(frame, {});
                isRunning = true;
            }
        };
        searches.start("Searching", endless, [] {});
        waitUntil([&] { return isRunning.load(); }, "the search");
        driver.type("radius-max", "40");
        QCOMPARE(radii(driver), QList({20, 35}));
    }

    static void givesMoreLikeThisInOneClick()
    {
        const Driver driver(windowOptions(), board());
        driver.press(Qt::Key_L, Qt::ShiftModifier);
        driver.click(rimOf(middling));
        QCOMPARE(radii(driver), QList{35});
        QCOMPARE(driver.params().of<Circle>().space.polarity, Polarity::Bright);
        driver.click({boardLineX, 200});
        QCOMPARE(driver.result().shapes<Line>().size(), 1);
        QCOMPARE(steps(driver), 2);
    }

    static void keepsMarksWithTheirFrames()
    {
        const Driver driver(windowOptions(), board());
        Session& session = driver.workspace().session;
        driver.settle();
        session.open(stampedVideo(board(), 100'000, 30));
        waitUntil([&] { return session.isPlaying(); }, "the video");
        driver.press(Qt::Key_W);
        waitUntil([&] { return !session.isPlaying(); }, "the pause");
        const auto seek = [&](int index) {
            session.player().seek(index);
            driver.waitForFrame(index);
            driver.settle();
        };
        seek(90'000);
        driver.click(rimOf(middling));
        seek(90'005);
        QVERIFY(!driver.shows(wantedColor, markOf(driver, middling)));
        driver.click(rimOf(middling));
        seek(90'000);
        QVERIFY(driver.shows(wantedColor, markOf(driver, middling)));
        QCOMPARE(driver.text("mark-summary"), "2 wanted and 0 unwanted, on 2 frames.");

        auto& complete = driver.find<QCheckBox>({}, &driver.find<QWidget>("tune-panel"));
        QTest::mouseClick(&complete, Qt::LeftButton, {}, {8, complete.height() / 2});
        driver.press(Qt::Key_T, Qt::ControlModifier);
        QCOMPARE(driver.text("tuning-scores"), "F1 0.50 → 1.00");
        QCOMPARE(radii(driver), QList{35});
        QVERIFY(driver.result().shapes<Line>().empty());
    }

    static void showsProgressAndCancels()
    {
        const Driver driver(windowOptions(), board());
        driver.press(Qt::Key_W);
        driver.click(rimOf(small));
        const auto& bar = driver.find<QProgressBar>({}, &driver.find<QWidget>("tune-panel"));
        QVERIFY(!bar.isVisible());
        driver.find<QAction>("start-tuning").trigger();
        QVERIFY(bar.isVisible());
        pressButton(driver, "cancel-search");
        QVERIFY(!bar.isVisible());
        QVERIFY(driver.params() == Params{});
        QCOMPARE(radii(driver), QList({20, 35, 50}));

        // Closing must end a search too.
        driver.find<QAction>("start-tuning").trigger();
    }

    static void savesAndLoadsLabels()
    {
        const Driver driver(windowOptions(), board());
        driver.press(Qt::Key_W);
        driver.click(rimOf(small));
        driver.press(Qt::Key_W, Qt::ControlModifier | Qt::ShiftModifier);
        driver.drag(boardStroke.from, boardStroke.to);
        driver.choose("save-labels", driver.path("labels.csv"));
        const std::vector<LabelRow> labels = loadLabels(driver.path("labels.csv"));
        QCOMPARE(qRound(std::get<Circle>(labels.at(0).shape).radius), 20);
        QVERIFY(distance(std::get<Segment>(labels.at(1).shape).to, boardStroke.to) < 2);

        driver.trigger("clear-marks");
        driver.choose("load-labels", driver.path("labels.csv"));
        QCOMPARE(driver.text("mark-summary"), "2 wanted and 0 unwanted, on 1 frame.");
        driver.trigger("start-tuning");
        QCOMPARE(radii(driver), QList{20});
        QCOMPARE(driver.result().shapes<Line>().size(), 1);

        QFile bad(driver.path("bad.csv"));
        QVERIFY(bad.open(QIODevice::WriteOnly) && bad.write("x,y,r\n1,2,three\n") > 0 && bad.flush());
        driver.choose("load-labels", bad.fileName());
        QVERIFY(driver.notice().contains("line 2"));
        QCOMPARE(driver.text("mark-summary"), "2 wanted and 0 unwanted, on 1 frame.");
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::TuningWindowTest)
#include "tuning_window_test.moc"
