#include "app/io/files.h"
#include "app/io/preset.h"
#include "app/window/document.h"
#include "core/param_table.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/panels/slider.h"
#include "ui/panels/timing_panel.h"
#include "ui/theme.h"

#include <QAction>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QMenu>
#include <QProcess>
#include <QSettings>
#include <QTest>
#include <QToolButton>
#include <QUndoStack>

namespace houghscope::test {

class TuningTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void showsNoLimitAsInfinity()
    {
        const Driver driver(windowOptions("--find ellipses"), board());
        auto& box = driver.editor<QDoubleSpinBox>("axis-max");
        QCOMPARE(box.text(), "∞ px");
        box.interpretText();
        QCOMPARE(driver.params().of<Ellipse>(), KindParams<Ellipse>());
        box.setFocus();
        QTest::keyClick(&box, Qt::Key_End);
        QTest::keyClicks(&box, "80");
        QCOMPARE(box.text(), "80 px");
        QTest::keyClick(&box, Qt::Key_Return);
        QCOMPARE(driver.params().of<Ellipse>().axisMax, 80.0);
        QTest::keyClick(&driver.editor<QSlider>("axis-max"), Qt::Key_End);
        QCOMPARE(driver.params().of<Ellipse>(), KindParams<Ellipse>());
        QCOMPARE(box.text(), "∞ px");
    }

    static void hasAControlForEveryParameter()
    {
        const Driver driver(windowOptions(), board());
        for (const ParamSpec& spec : paramTable()) {
            if (spec.key != "find")
                QVERIFY(driver.find<QWidget>(toQt(spec.key), &driver.find<QWidget>("parameters-panel"))
                            .toolTip()
                            .contains("--" + toQt(spec.key)));
        }
    }

    static void slidersChangeTheOverlayWhileHeld_data()
    {
        QTest::addColumn<QString>("find");
        QTest::newRow("line-votes") << "lines";
        QTest::newRow("canny-high") << "lines";
        QTest::newRow("radius-min") << "circles";
        QTest::newRow("segment-length") << "segments";
    }

    static void slidersChangeTheOverlayWhileHeld()
    {
        QFETCH(QString, find);
        const Driver driver(windowOptions("--find " + find), board());
        const auto count = [&] {
            return driver.result().shapes<Line>().size() + driver.result().shapes<Segment>().size() +
                   driver.result().shapes<Circle>().size();
        };
        auto& slider = driver.editor<QSlider>(QTest::currentDataTag());
        driver.settle();
        const std::size_t before = count();
        const QImage overlaid = driver.canvas();
        std::size_t whileHeld = before;
        driver.drag(slider, 1, [&] { whileHeld = count(); });
        QVERIFY(whileHeld < before);
        QVERIFY(driver.canvas() != overlaid);

        QCOMPARE(driver.workspace().document.history().count(), 1);
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(count(), before);
        QCOMPARE(driver.canvas(), overlaid);
        driver.press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(count(), whileHeld);
    }

    static void showsWhatAutoChoseAndCanKeepIt()
    {
        const Driver driver(windowOptions(), board());
        driver.settle();
        const double chosen = driver.result().resolved.canny.high.value_or(-1);
        QVERIFY(std::abs(driver.editor<QDoubleSpinBox>("canny-high").value() - chosen) <= 0.5);
        auto& automatic = driver.editor<QToolButton>("canny-high", "auto");
        QTest::mouseClick(&automatic, Qt::LeftButton);
        QVERIFY(std::abs(driver.params().canny.high.value_or(-9) - chosen) <= 0.5);
        QTest::mouseClick(&automatic, Qt::LeftButton);
        QVERIFY(!driver.params().canny.high);
    }

    static void takesTypedValuesKeysAndReset()
    {
        const Driver driver(windowOptions(), board());
        driver.type("rho-step", "2,5");
        QCOMPARE(driver.result().params.of<Line>().space.rhoStep, 2.5);
        driver.editor<QAction>("rho-step", "reset").trigger();
        QCOMPARE(driver.params().of<Line>().space.rhoStep, 1.0);
        QTest::keyClick(&driver.editor<QSlider>("blur"), Qt::Key_Right);
        QCOMPARE(driver.params().gradient.blur, 7);
        QTest::keyClick(&driver.editor<QComboBox>("polarity"), Qt::Key_End);
        driver.settle();
        QVERIFY(driver.result().shapes<Circle>().empty());
    }

    static void oneEndOfARangePushesTheOther()
    {
        const Driver driver(windowOptions("--radius-min 10 --radius-max 40"), board());
        driver.type("radius-min", "45");
        QCOMPARE(driver.params().of<Circle>().space.radiusMax, 45.0);
        driver.type("radius-max", "30");
        QCOMPARE(driver.params().of<Circle>().space.radiusMin, 30.0);
    }

    static void refusesBadValuesAndKeepsThePicture()
    {
        const WindowOptions options = windowOptions("--find lines");
        const Driver driver(options, board());
        driver.settle();
        driver.type("blur", "4");
        QVERIFY(driver.notice().contains("blur"));
        QCOMPARE(driver.editor<QDoubleSpinBox>("blur").value(), 5.0);
        driver.type("angles", "<b>steep");
        QVERIFY(driver.notice().contains("<b>steep"));
        QCOMPARE(driver.editor<QLineEdit>("angles").text(), "");
        driver.press(Qt::Key_L);
        QVERIFY(driver.notice().contains("At least one"));
        QVERIFY(driver.find<QAction>("find-lines").isChecked());
        QVERIFY(driver.result().params == options.params);
    }

    static void showsDistributionsAndTimes()
    {
        const Driver driver(windowOptions(), board());
        for (const char* key : {"canny-low", "canny-high", "line-votes", "circle-score"}) {
            const Slider& slider = driver.editor<Slider>(key);
            waitUntil([&] { return std::ranges::any_of(slider.distribution().counts, std::identity()); }, key);
        }
        driver.trigger("timing");
        const auto& rows = driver.find<TimingPanel>().rows();
        QVERIFY(rows.size() > 4 && std::ranges::all_of(rows, &TimingPanel::Row::ran));
        driver.type("line-votes", "90");
        QVERIFY(!rows.front().ran);
    }

    static void savesAndLoadsPresets()
    {
        const WindowOptions options = windowOptions("--blur 9 --region rect:1,2,300,200");
        const Params mine = options.params.value_or(Params());
        const Driver driver(options, board());
        driver.settle();
        driver.choose("save-preset", driver.path("mine"));
        driver.trigger("preset-coins");
        QVERIFY(driver.params().find == loadPreset("coins").find && driver.params().regions == mine.regions);
        driver.trigger("defaults");
        QVERIFY(driver.params() == Params());

        saveFile(driver.path("bad.json"), driver.textOf("mine.json").replace("blur", "blurr").toUtf8());
        driver.choose("load-preset", driver.path("bad.json"));
        QVERIFY(driver.notice().contains("blurr"));
        QVERIFY(driver.params() == Params());
        driver.choose("load-preset", driver.path("mine.json"));
        QVERIFY(driver.params() == mine);
    }

    static void remembersSettingsLayoutAndFiles()
    {
        const QTemporaryDir folder;
        const QString file = folder.filePath("a & b.png");
        QVERIFY(board().save(file));
        QSettings settings(folder.filePath("window.ini"), QSettings::IniFormat);
        {
            WindowOptions options = windowOptions();
            options.input = file.toStdString();
            Driver first(options, {}, &settings);
            first.type("blur", "7");
            for (const char* action : {"detections", "numbers", "side-by-side", "full-screen"})
                first.trigger(action);
            first.window().close();
        }
        const Driver second(windowOptions("--blur 3"), board(), &settings);
        QCOMPARE(second.params().gradient.blur, 3);
        const Driver third(windowOptions(), board(), &settings);
        QCOMPARE(third.params().gradient.blur, 7);
        for (const char* action : {"detections", "numbers", "side-by-side"})
            QVERIFY2(third.find<QAction>(action).isChecked(), action);
        third.settle();
        third.find<QMenu>("recent").actions().last()->trigger();
        waitUntil([&] { return third.result().frame.source == file.toStdString(); }, "the recent file");
    }

    static void takesAScreenshotOrSaysWhyNot()
    {
        const QTemporaryDir folder;
        const QString picture = folder.filePath("board.png");
        const QString shot = folder.filePath("shot.png");
        QVERIFY(board().save(picture));
        const auto run = [&](const QStringList& flags) {
            return QProcess::execute(HOUGHSCOPE_PROGRAM, flags + QStringList{"--screenshot", shot});
        };
        QCOMPARE(run({folder.filePath("missing.png")}), 1);
        QCOMPARE(run({picture, "--device", "no such device"}), 2);
        QVERIFY(!QFile::exists(shot));
        QCOMPARE(run({picture}), 0);
        const QImage source(shot);
        QCOMPARE(run({picture, "--view", "edges"}), 0);
        const QPoint background(560, 560);
        QCOMPARE(source.pixel(background), board().pixel(0, 0));
        QCOMPARE(QImage(shot).pixel(background), qRgb(0, 0, 0));

        const QString photo = folder.filePath("photo.jpg");
        QVERIFY(board().save(photo));
        QCOMPARE(QProcess::execute(HOUGHSCOPE_PROGRAM, {picture, "--screenshot", photo}), 2);
        QCOMPARE(QImage(photo).size(), board().size());
        QCOMPARE(QProcess::execute(HOUGHSCOPE_PROGRAM, {picture, "--screenshot", photo, "--overwrite"}), 0);
        QCOMPARE(QProcess::execute(HOUGHSCOPE_PROGRAM, {picture, "--screenshot", photo}), 0);
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::TuningTest)
#include "tuning_test.moc"
