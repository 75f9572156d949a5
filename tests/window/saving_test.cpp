#include "app/io/files.h"
#include "app/io/work_file.h"
#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/work/saved_edits.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"

#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QSettings>
#include <QTest>
#include <QToolButton>

namespace houghscope::test {
namespace {

constexpr const char* missingOne = "--find circles --radius-min 30";

/// Adds the smallest circle, erases the largest, marks the third and lays a ruler.
void work(const Driver& driver)
{
    driver.settle();
    driver.press(Qt::Key_H);
    driver.drag({281, 226}, {321, 226});
    driver.press(Qt::Key_X);
    driver.click(boardCircles[0].centre);
    driver.press(Qt::Key_W);
    driver.click(boardCircles[1].centre);
    driver.trigger("ruler");
    driver.click({30, 200});
    driver.click({90, 200});
}

void awaitWork(Driver& driver, const QString& title)
{
    waitUntil([&] { return driver.window().windowTitle() == title; }, "the work");
    waitUntil([&] { return driver.text("warning") == "1 added; 1 removed"; }, "its corrections");
    driver.settle();
}

bool showsMarkAndRuler(const Driver& driver)
{
    return driver.workspace().document.edits().marks.labelledFrame(driver.result().frame).wanted.size() == 1 &&
           driver.workspace().findings.overlay().dimensions.size() == 1;
}

void chooseFile(const Driver& driver, const QString& path)
{
    auto& dialog = driver.find<QFileDialog>();
    driver.find<QLineEdit>("fileNameEdit", &dialog).setText(path);
    static_cast<QDialog&>(dialog).accept();
    QCoreApplication::processEvents();
}

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void workMovesWithItsFolderAndOpensFromTheCommandLine()
    {
        const QTemporaryDir root;
        QVERIFY(QDir(root.path()).mkpath("old/shots"));
        QVERIFY(board(40).save(root.filePath("old/shots/2.png")) && board().save(root.filePath("old/shots/3.png")));
        WindowOptions options = windowOptions(missingOne);
        options.input = root.filePath("old/shots").toStdString();
        {
            const Driver driver(options);
            driver.trigger("step-forward");
            driver.waitForFrame(1);
            work(driver);
            driver.choose("save-work", root.filePath("old/count"));
        }
        QVERIFY(QDir(root.path()).rename("old", "new"));
        options = windowOptions();
        options.input = root.filePath("new/count.houghscope").toStdString();
        Driver driver(options);
        awaitWork(driver, "count.houghscope");
        QCOMPARE(driver.result().frame.source, root.filePath("new/shots/3.png").toStdString());
        QVERIFY(driver.params() == windowOptions(missingOne).params);
        QVERIFY(showsMarkAndRuler(driver));

        driver.type("blur", "3");
        QCOMPARE(driver.window().windowTitle(), "count.houghscope (changed)");
        driver.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(loadWork(root.filePath("new/count.houghscope")).params == driver.params());
        QVERIFY(driver.window().close());
    }

    static void aMovedSourceIsNamedAndCanBeLocated()
    {
        Driver first(windowOptions(missingOne), board());
        work(first);
        first.choose("save-work", first.path("count.houghscope"));
        QVERIFY(QFile::rename(first.path("picture.png"), first.path("renamed.png")));

        Driver driver(windowOptions(), board(40));
        driver.settle();
        driver.drop(first.path("count.houghscope"));
        QVERIFY(driver.answer("Locate").contains("picture.png, which is no longer in"));
        waitUntil([&] { return driver.notice().contains("moved, renamed or deleted"); }, "the message");
        QVERIFY(driver.params() == Params());
        chooseFile(driver, first.path("renamed.png"));
        awaitWork(driver, "count.houghscope (changed)");
        QVERIFY(showsMarkAndRuler(driver));
    }

    static void aPastedPictureIsSavedWithinTheWork()
    {
        Driver driver(windowOptions(missingOne), board(40));
        QGuiApplication::clipboard()->setImage(board());
        driver.trigger("paste");
        waitUntil([&] { return driver.result().frame.source == "Pasted picture"; }, "the picture");
        work(driver);
        const Result before = driver.result();
        driver.choose("save-work", driver.path("pasted.houghscope"));
        driver.trigger("paste");
        waitUntil([&] { return driver.text("warning").isEmpty(); }, "another picture, without corrections");

        driver.drop(driver.path("pasted.houghscope"));
        awaitWork(driver, "pasted.houghscope");
        QCOMPARE(driver.result().shapes<Circle>(), before.shapes<Circle>());
        QVERIFY(showsMarkAndRuler(driver));
    }

    static void asksBeforeDiscarding()
    {
        Driver driver(windowOptions(missingOne), board());
        driver.settle();
        driver.choose("save-work", driver.path("empty.houghscope"));
        work(driver);
        QVERIFY(!driver.window().close());
        QCOMPARE(driver.answer("Cancel"), "Save the changes to empty.houghscope?");
        QVERIFY(driver.window().isVisible() && showsMarkAndRuler(driver));

        driver.drop(driver.path("empty.houghscope"));
        driver.answer("Discard");
        waitUntil([&] { return driver.workspace().document.edits().marks.all.empty(); }, "the empty work");
        driver.window().activateWindow();
        waitUntil([&] { return driver.window().isActiveWindow(); }, "the focus");
        work(driver);
        driver.window().close();
        driver.answer("Save");
        waitUntil([&] { return !driver.window().isVisible(); }, "the window to close");
        QCOMPARE(loadWork(driver.path("empty.houghscope")).corrections.additions.size(), 1);
    }

    static void workStaysOffAPictureThatHasBeenReplaced()
    {
        Driver driver(windowOptions(missingOne), board());
        work(driver);
        driver.choose("save-work", driver.path("count.houghscope"));
        const Edits& edits = driver.workspace().document.edits();
        QVERIFY(board(2).save(driver.path("picture.png")));

        // Opened by itself, and then by the work.
        for (const char* file : {"picture.png", "count.houghscope"}) {
            driver.drop(driver.path(file));
            waitUntil([&] { return driver.notice().startsWith("picture.png has been replaced"); }, "the message");
            driver.settle();
            QVERIFY(edits.corrections == Corrections() && edits.marks.all.empty() && edits.relations.empty());
            QCOMPARE(driver.text("warning"), "");
            driver.find<QToolButton>("accept-offer").click();
            QVERIFY(edits.corrections.additions.size() == 1 && edits.corrections.removals.size() == 1);
            QVERIFY(edits.marks.all.size() == 1 && edits.relations.size() == 1);
        }
    }

    static void unsavedWorkIsOfferedAtTheNextStart()
    {
        const QTemporaryDir home;
        QSettings settings(home.filePath("window.ini"), QSettings::IniFormat);
        const QDir folder(home.filePath("unsaved"), "*.houghscope");
        const auto files = [&] { return folder.entryInfoList(QDir::Files); };
        WindowOptions options = windowOptions(missingOne);
        options.input = home.filePath("board.png").toStdString();
        QVERIFY(board().save(home.filePath("board.png")));
        {
            const Driver lost(options, {}, &settings);
            work(lost);
            waitUntil([&] { return !files().empty() && !loadWork(files().at(0).filePath()).dimensions.empty(); },
                      "the work to be kept");
            Driver beside(windowOptions(), board(), &settings);
            beside.settle();
            QVERIFY(!beside.window().findChild<QMessageBox*>());
        }
        // Neither putting it off nor restoring it gives it up.
        QVERIFY(Driver(windowOptions(), board(40), &settings).answer("Next time").contains("work on board.png"));
        for (const bool closes : {false, true}) {
            Driver driver(windowOptions(), board(40), &settings);
            driver.answer("Restore");
            awaitWork(driver, "board.png");
            QVERIFY(driver.params() == options.params && showsMarkAndRuler(driver));
            if (closes) {
                QVERIFY(!driver.window().close());
                driver.answer("Discard");
                waitUntil([&] { return !driver.window().isVisible(); }, "the window to close");
            }
        }
        QVERIFY(files().empty());
    }

    static void leavingAPastedPictureAsksAndItsMarksAreSaved()
    {
        Driver driver(windowOptions(missingOne), board(40));
        QGuiApplication::clipboard()->setImage(board());
        driver.trigger("paste");
        waitUntil([&] { return driver.result().frame.source == "Pasted picture"; }, "the picture");
        work(driver);
        driver.drop(driver.path("picture.png"));
        driver.answer("Go back");
        awaitWork(driver, "Pasted picture");
        QVERIFY(showsMarkAndRuler(driver));

        driver.drop(driver.path("picture.png"));
        driver.answer("Leave");
        driver.settle();
        driver.choose("save-work", driver.path("count.houghscope"));
        const Edits reopened = editsOf(loadWork(driver.path("count.houghscope")));
        QVERIFY(isSameFrame(reopened.marks.all.at(0).frame, driver.workspace().document.edits().marks.all.at(0).frame));
    }

    static void aDamagedFileChangesNothing()
    {
        const Driver driver(windowOptions(missingOne), board());
        driver.settle();
        saveFile(driver.path("new.houghscope"), R"({"format": "houghscope work", "version": 3})");
        driver.drop(driver.path("new.houghscope"));
        waitUntil([&] { return driver.notice().contains("new.houghscope: version 3 is newer"); }, "the message");
        QCOMPARE(driver.text("counts"), "2 circles");
    }

    static void theReportHoldsTheCorrectedCount()
    {
        const Driver driver(windowOptions(missingOne), board());
        work(driver);
        driver.choose("export-report", driver.path("count"));
        const QString page = driver.textOf("count.html");
        QVERIFY(page.contains("2 circles") && page.contains("1 added, 1 removed") && page.contains("<th>3&nbsp;added"));
        QCOMPARE(page.count("data:image/jpeg"), 1);
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::SavingTest)
#include "saving_test.moc"
