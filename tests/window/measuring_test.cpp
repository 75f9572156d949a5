#include "app/io/files.h"
#include "app/window/document.h"
#include "app/window/findings.h"
#include "core/calibration.h"
#include "core/preset.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/canvas/canvas.h"
#include "ui/panels/notice.h"

#include <QAction>
#include <QClipboard>
#include <QFileDialog>
#include <QInputDialog>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QTableView>
#include <QTest>
#include <QToolButton>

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

void open(const Driver& driver, const QImage& picture, const QString& name)
{
    const QString path = driver.path(name);
    QVERIFY(picture.save(path));
    driver.drop(path);
    waitUntil([&] { return driver.result().frame.source == path.toStdString(); }, "the picture");
    driver.settle();
}

} // namespace

class MeasuringTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void showsOnePanelAtATime()
    {
        const Driver driver(windowOptions(), board());
        const auto isOpen = [&](const QString& name) { return driver.find<QWidget>(name + "-panel").isVisible(); };
        driver.trigger("detections");
        driver.trigger("measure");
        QVERIFY(!isOpen("detections") && isOpen("measure") && isOpen("parameters"));
        driver.trigger("timing");
        QVERIFY(!isOpen("detections") && !isOpen("measure") && isOpen("timing"));
        QVERIFY(!driver.find<QAction>("detections").isChecked());
    }

    static void takesATypedUnitAndConvertsOnRequest()
    {
        Driver driver(windowOptions("--find circles"), board());
        driver.trigger("known-length");
        driver.drag({40, 300}, {240, 300});
        answer(driver, "2 m");
        driver.drag({330, 320}, {430, 320});
        answer(driver, "100cm");
        QCOMPARE(driver.params().scale.unit, "m");
        QCOMPARE(driver.params().scale.references.at(1).length, 1.0);
        driver.type("unit", "mm");
        QVERIFY(driver.notice().contains("now count as mm"));
        driver.find<QAbstractButton>("accept-offer").click();
        QCOMPARE(driver.params().scale.references.at(0).length, 2000.0);
    }

    static void namesChangesThatAreFoldedAway()
    {
        const Driver driver(windowOptions("--blur 7"), board());
        QCOMPARE(driver.text("changes-picture"), "Blur changed");
        driver.type("blur", "9");
        QVERIFY(driver.find<QWidget>("changes-picture").isHidden());
    }

    static void setsTheScaleFromDiametersAndLengths()
    {
        Driver driver(windowOptions("--find circles"), board());
        driver.trigger("known-diameter");
        driver.click(boardCircles[0].centre);
        answer(driver, "a lot");
        QVERIFY(driver.notice().contains("a lot") && driver.params().scale.references.empty());
        driver.click(boardCircles[0].centre);
        answer(driver, "25,000");
        QVERIFY(driver.notice().contains("25,000"));
        driver.click(boardCircles[0].centre);
        answer(driver, "25,0 mm");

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

    static void aScaleStaysWithItsPictureUntilItIsShared()
    {
        const QTemporaryDir home;
        QSettings settings(home.filePath("window.ini"), QSettings::IniFormat);
        const auto isScaled = [](const Driver& driver) {
            return driver.workspace().findings.detections().at(0).realSize.has_value();
        };
        const auto show = [&](const Driver& driver, const QString& name) {
            driver.drop(home.filePath(name));
            waitUntil([&] { return driver.result().frame.source == home.filePath(name).toStdString(); }, "a picture");
            driver.settle();
        };
        QVERIFY(board().save(home.filePath("first.png")) && board(20).save(home.filePath("second.png")));
        {
            Driver driver(windowOptions("--find circles"), board(), &settings);
            driver.settle();
            show(driver, "first.png");
            driver.trigger("known-diameter");
            driver.click(boardCircles[0].centre);
            answer(driver, "25");
            show(driver, "second.png");
            QVERIFY(!isScaled(driver) && driver.notice().startsWith("The scale was marked on first.png"));
            show(driver, "first.png");
            QVERIFY(isScaled(driver) && driver.notice().isEmpty());
            QVERIFY(parsePreset(formatPreset(driver.params())).scale.markedOn.empty());
            QVERIFY(driver.window().close());
        }
        Driver driver(windowOptions(), board(), &settings);
        driver.settle();
        QVERIFY(!isScaled(driver) && driver.text("scale-summary").contains("holds for first.png alone"));
        driver.trigger("copy-command");
        QVERIFY(!QGuiApplication::clipboard()->text().contains("pixel-size"));
        show(driver, "first.png");
        QVERIFY(isScaled(driver));
        show(driver, "second.png");
        driver.find<QToolButton>("accept-offer").click();
        driver.settle();
        QVERIFY(isScaled(driver));
        show(driver, "first.png");
        QVERIFY(isScaled(driver));

        QVERIFY(driver.window().close());
        const Driver next(windowOptions(), board(), &settings);
        next.settle();
        QVERIFY(!isScaled(next) && next.notice().startsWith("The scale was marked on first.png"));
    }

    static void asksBeforeReplacingAnotherPicturesScale()
    {
        Driver driver(windowOptions("--find circles"), board());
        driver.trigger("known-diameter");
        driver.click(boardCircles[0].centre);
        answer(driver, "25");
        const ScaleParams first = driver.params().scale;
        open(driver, board(), "copy.png");
        driver.click(boardCircles[0].centre);
        QVERIFY(driver.answer("Cancel").startsWith("This replaces the scale that was marked on picture.png"));
        driver.settle();
        QVERIFY(driver.params().scale == first && !driver.window().findChild<QInputDialog*>());
        driver.click(boardCircles[0].centre);
        driver.answer("Replace");
        waitUntil([&] { return driver.window().findChild<QInputDialog*>() != nullptr; }, "the dialog");
        answer(driver, "30");
        QCOMPARE(driver.params().scale.references.at(0).length, 30);
        driver.trigger("undo");
        QVERIFY(driver.params().scale == first);

        QImage cells = board();
        cells.setDotsPerMeterX(2'000'000);
        cells.setDotsPerMeterY(2'000'000);
        open(driver, cells, "cells.tif");
        driver.find<QToolButton>("accept-offer").click();
        QVERIFY(driver.params().scale == first);
        driver.answer("Replace");
        QTRY_COMPARE(driver.params().scale.unit, "µm");
    }

    static void tagsAReferenceOnlyOnItsOwnPicture()
    {
        Driver driver(windowOptions("--find circles"), board());
        const auto isTagged = [&] {
            Overlay overlay;
            emit driver.workspace().findings.annotating(overlay);
            return std::ranges::any_of(overlay.tags, [](const auto& tag) { return tag.text == "= 25 mm"; });
        };
        driver.trigger("known-diameter");
        driver.click(boardCircles[0].centre);
        answer(driver, "25");
        driver.trigger("share-scale");
        QVERIFY(isTagged());
        open(driver, board(), "copy.png");
        QVERIFY(driver.workspace().findings.detections().at(0).realSize && !isTagged());
    }

    static void aNoticeStaysWholeWhenPanelsOpen()
    {
        const Driver driver(windowOptions("--pixel-size 0.5 --calibrated-size 100x100"), board());
        driver.settle();
        QVERIFY(driver.notice().endsWith("so it is in pixels. Mark it anew to get real sizes."));
        const Notice& notice = driver.workspace().notice;
        const auto& label = driver.find<QLabel>({}, &notice);
        const int wide = label.width();
        driver.trigger("measure");
        driver.trigger("detections");
        QTRY_VERIFY(label.width() < wide && notice.width() >= notice.minimumSizeHint().width());
        QVERIFY(driver.workspace().canvas.rect().contains(notice.geometry()));
        QVERIFY(notice.rect().contains(label.geometry()));
        QVERIFY(label.height() >=
                label.fontMetrics().boundingRect(label.rect(), Qt::TextWordWrap, label.text()).height());
    }

    static void aPlanTakesTheScaleThatItWasTaughtWith()
    {
        for (const bool isUsed : {true, false}) {
            Params marked;
            marked.scale = {parseScaleReferences("0.5"), "mm", {}, Size{480, 360}, "first.png"};
            Document document(marked);
            Frame frame;
            frame.size = {480, 360};
            frame.source = isUsed ? "first.png" : "second.png";
            std::vector<std::string> warnings;
            document.apply("Check", [&](Edits& edits) {
                edits.plan.params = withFittingCalibration(marked, frame, warnings);
                edits.plan.checks.emplace_back();
            });
            QVERIFY(document.params().scale.markedOn.empty());
            QCOMPARE(document.params().scale.isSet(), isUsed);
        }
    }

    static void asksWhichModelALensFileIs()
    {
        const Driver driver(windowOptions("--find circles"), board());
        driver.settle();
        saveFile(driver.path("camera.yml"), "K: [400, 0, 240, 0, 400, 180, 0, 0, 1]\nD: [-0.03, 0.01, 0, 0]\n");
        driver.choose("load-lens", driver.path("camera.yml"));
        QVERIFY(!driver.params().lens.model);
        QVERIFY(driver.answer("Fisheye").startsWith("camera.yml has four coefficients"));
        driver.settle();
        QCOMPARE(formatLens(driver.params().lens), "fisheye:400,400,240,180:-0.03,0.01,0,0");
    }

    static void namesAMistypedMarkOfThePlane()
    {
        const Driver driver(
            windowOptions("--plane 0,0=0,0;400,0=40,0;400,300=40,30;0,300=0,30;90,70=9,7;300,180=30,16"), board());
        driver.settle();
        QCOMPARE(driver.notice(),
                 "The plane's point 6 is left out: it is given as 30,16, but the others put it at 30,18.");
    }

    static void offersAFilesOwnPixelSize()
    {
        const Driver driver(windowOptions("--find circles"), board());
        QImage cells = board();
        cells.setDotsPerMeterX(2'000'000);
        cells.setDotsPerMeterY(2'000'000);
        QVERIFY(cells.save(driver.path("cells.tif")));
        driver.drop(driver.path("cells.tif"));
        waitUntil([&] { return driver.notice() == "The file records a pixel size of 0.5 µm."; }, "the offer");
        QVERIFY(driver.params().scale.references.empty());
        driver.find<QToolButton>("accept-offer").click();
        QCOMPARE(driver.params().scale.references.at(0).length, 0.5);
        QCOMPARE(driver.params().scale.unit, "µm");
    }

    static void doesNotOfferTheLabelsNameForAnExport()
    {
        const Driver driver(windowOptions(), board());
        driver.settle();
        const QString picture = driver.path("board.png");
        QVERIFY(board().save(picture));
        driver.drop(picture);
        waitUntil([&] { return driver.workspace().session.source().name == picture; }, "the file");
        driver.find<QAction>("export-detections").trigger();
        auto& dialog = driver.find<QFileDialog>();
        QCOMPARE(dialog.selectedFiles(), QStringList{driver.path("board-detections.csv")});
        dialog.reject();
    }

    static void offersTheFolderOfTheLastExport()
    {
        const Driver driver(windowOptions(), board());
        driver.settle();
        const QString picture = driver.path("board.png");
        QVERIFY(board().save(picture) && QDir().mkdir(driver.path("results")));
        driver.drop(picture);
        waitUntil([&] { return driver.workspace().session.source().name == picture; }, "the file");
        driver.settle();
        driver.choose("export-detections", driver.path("results/first.csv"));
        driver.find<QAction>("export-detections").trigger();
        auto& dialog = driver.find<QFileDialog>();
        QCOMPARE(dialog.selectedFiles(), QStringList{driver.path("results/board-detections.csv")});
        dialog.reject();
    }

    static void leavesRemovedDetectionsOutOfCountsAndExports()
    {
        const Driver driver(windowOptions("--find circles --pixel-size 0.5"), board());
        driver.press(Qt::Key_X);
        driver.click(boardCircles[0].centre);
        driver.type("blur", "7");
        QCOMPARE(driver.text("counts"), "2 circles");

        driver.choose("export-detections", driver.path("out.jsonl"));
        const QJsonArray circles = QJsonDocument::fromJson(driver.textOf("out.jsonl").toUtf8())["circles"].toArray();
        QCOMPARE(circles.size(), 2);
        QVERIFY(circles[0]["r"].toDouble() + circles[1]["r"].toDouble() < 56);
        driver.choose("export-detections", driver.path("out"));
        QCOMPARE(driver.textOf("out.csv").count('\n'), 3);

        driver.choose("export-picture", driver.path("out.png"));
        const QImage annotated(driver.path("out.png"));
        QCOMPARE(annotated.size(), board().size());
        QCOMPARE(annotated.pixel(290, 110), board().pixel(290, 110));
        QVERIFY(annotated.pixel(425, 120) != board().pixel(425, 120));
        driver.choose("export-picture", driver.path("out.svg"));
        QVERIFY(driver.textOf("out.svg").contains("</svg>"));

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
