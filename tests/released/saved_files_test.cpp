// The window of release 0.1.0 saved the files in this folder. They must open whole, and are never to be edited.
#include "app/window/document.h"
#include "tests/app/support.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"

#include <QAction>
#include <QDir>
#include <QDockWidget>
#include <QJsonDocument>
#include <QMenu>
#include <QSettings>
#include <QToolButton>

namespace houghscope::test {
namespace {

QString released(const QString& name)
{
    return QDir(RELEASED_FOLDER).filePath(name);
}

/// Every value but the source of the edges differs from its default.
Params presetParams()
{
    Params params;
    params.find = kindSet<Segment, Circle>;
    params.channel = Channel::Saturation;
    params.equalize = {Equalize::Clahe, 3.25, 6};
    params.gradient = {EdgeSource::Canny, 7, 5, Norm::L1};
    params.canny = {12.5, 140};
    params.regions.included = {{Region::Shape::Rectangle, {{10, 20}, {400, 300}}},
                               {Region::Shape::Polygon, {{5, 5}, {60.5, 8}, {30, 70}}}};
    params.regions.excluded = {{Region::Shape::Ellipse, {{100, 110}, {160, 150}}}};
    params.strokeWidth = 3.5;
    params.angles = {{170, 10}, {45.5, 62}};
    params.of<Line>() = {{0.5, 0.25, 10, 170}, 77, false, 9, 12};
    params.of<Segment>() = {31, 4.5, 0};
    // With a score and a smallest radius both set, the release made no allowance for clutter.
    params.of<Circle>() = {{CircleMethod::Classic, 8, 64.5, Polarity::Dark}, 0.45, 11, Nested::Strongest, 33, 0};
    params.scale = {{{23.25, 515, Point{16, 15}}, {24.25, 548, Point{177, 218}}, {19.75, 428, Point{90, 150}}}, "µm"};
    params.track = true;
    return params;
}

Params rememberedParams()
{
    Params params;
    params.find = kindSet<Line, Segment>;
    params.gradient.source = EdgeSource::Input;
    params.gradient.blur = 7;
    params.canny.high = 90;
    params.of<Circle>().space.radiusMin = 12;
    params.regions.excluded = {{Region::Shape::Rectangle, {{3, 4}, {50, 60}}}};
    params.scale = {{{0.25, 1, {}}}, "µm"};
    return params;
}

/// Of the plan and of the saved work.
Params measuringParams()
{
    Params params;
    params.of<Circle>().score = 0.4;
    params.of<Circle>().space.radiusMin = 10;
    params.lens.model = Lens{Size{480, 360}, {400, 410}, {240, 180}, {-0.01, 0.002}};
    params.scale.plane = {{{0, 0}, {0, 0}}, {{400, 0}, {200, 0}}, {{400, 300}, {200, 150}}, {{0, 300}, {0, 150}}};
    params.scale.pictureSize = Size{480, 360};
    return params;
}

void verifyPlan(const Plan& plan)
{
    QVERIFY(plan.isSymmetric);
    QCOMPARE(plan.features.size(), 2U);
    QCOMPARE(plan.checks.size(), 2U);
    const Check& bore = plan.checks[0];
    QVERIFY(bore.name == "Ø bore" && bore.quantity == Quantity::Diameter && bore.min == 34.5 && bore.max == 35.75);
    QCOMPARE(plan.features.at(bore.features.at(0)).values, std::vector<double>({195, 60, 17.5}));
    const Check& pitch = plan.checks[1];
    QVERIFY(pitch.name == "pitch" && pitch.quantity == Quantity::Distance && !pitch.min && pitch.max == 120);
    QCOMPARE(plan.features.at(pitch.features.at(1)).name, "pin");
}

/// The cells of these columns, a line for each row, in sorted order.
QStringList columnsOf(const QString& path, const QStringList& names)
{
    QStringList rows = QString(readAll(path)).split('\n', Qt::SkipEmptyParts);
    const QStringList header = rows.takeFirst().split(',');
    for (QString& row : rows) {
        QStringList cells;
        for (const QString& name : names)
            cells << row.split(',').value(header.indexOf(name));
        row = cells.join(' ').simplified();
    }
    rows.sort();
    return rows;
}

} // namespace

class SavedFilesTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void theWindowOpensThePreset()
    {
        const Driver driver(windowOptions(), board());
        driver.settle();
        driver.choose("load-preset", released("preset.json"));
        QVERIFY(driver.params() == presetParams());
    }

    static void detectOpensThePreset()
    {
        QVERIFY(board().save("board.png"));
        QStringList flags{"--circle-clutter=0"};
        const QJsonObject preset = QJsonDocument::fromJson(readAll(released("preset.json"))).object();
        for (const QString& key : preset.keys()) {
            if (key != "version")
                flags << "--" + key + "=" + preset[key].toVariant().toString();
        }
        const Outcome outcome = houghscope({"detect", "board.png", "--preset", released("preset.json")});
        QCOMPARE(outcome.err, "");
        QCOMPARE(outcome.frames().at(0)["scale"]["unit"].toString(), "µm");
        QCOMPARE(outcome.out, houghscope(QStringList{"detect", "board.png"} + flags).out);
    }

    static void thePlanOpens()
    {
        const Plan plan = loadPlan(released("plan.json").toStdString());
        QVERIFY(plan.params == measuringParams());
        verifyPlan(plan);
    }

    static void theWindowOpensTheWork()
    {
        const Driver driver(windowOptions(), board(40));
        QVERIFY(board().save(driver.path("board.png")));
        QVERIFY(QFile::copy(released("work.houghscope"), driver.path("work.houghscope")));
        driver.settle();
        driver.drop(driver.path("work.houghscope"));
        waitUntil([&] { return driver.text("warning").endsWith("added; 1 removed"); }, "the corrections");
        const Edits& edits = driver.workspace().document.edits();
        QVERIFY(edits.params == measuringParams());
        verifyPlan(edits.plan);
        QVERIFY(edits.corrections.additions.at(0).shape == Shape(Circle{{400.5, 60.25}, 12}));
        QVERIFY(edits.corrections.additions.at(1).extent == boardStroke);
        QVERIFY(edits.marks.isComplete && edits.marks.all.at(0).example.drawn == Shape(boardCircles[1]));
        QVERIFY(edits.relations.at(0).points == std::vector<Point>({{30, 200}, {90, 200}}));
    }

    static void theWindowOpensTheLabels()
    {
        const Driver driver(windowOptions("--find segments,circles"), board());
        driver.settle();
        driver.choose("load-labels", released("labels.csv"));
        VERIFY_CONTAINS(driver.text("mark-summary"), "3 wanted");
        driver.choose("save-labels", driver.path("again.csv"));
        QCOMPARE(columnsOf(driver.path("again.csv"), {"x", "y", "r", "x1", "y1", "x2", "y2"}),
                 QStringList({"199.955 300.182 420.182 300.182", "239.999 109.999 49.971", "299.999 225 19.933"}));
    }

    static void theWindowOpensItsSettings()
    {
        writeAll("window.ini", readAll(released("window.ini")));
        QSettings settings("window.ini", QSettings::IniFormat);
        Driver driver(windowOptions(), board(), &settings);
        driver.settle();
        QVERIFY(driver.params() == rememberedParams());
        QCOMPARE(driver.window().size(), QSize(1500, 900));
        for (const char* panel : {"parameters-panel", "detections-panel", "timing-panel"})
            QVERIFY2(driver.find<QDockWidget>(panel).isVisible(), panel);
        for (const char* panel : {"measure-panel", "tune-panel"})
            QVERIFY2(!driver.find<QDockWidget>(panel).isVisible(), panel);

        const QList<QAction*> recent = driver.find<QMenu>("recent").actions();
        QCOMPARE(recent.size(), 3);
        QCOMPARE(recent[1]->text(), "/tmp/pictures/board.png");
        QCOMPARE(recent[2]->text(), "/tmp/pictures/Münzen, alt && neu.png");

        QSettings saved(released("window.ini"), QSettings::IniFormat);
        saved.beginGroup("toggles");
        QCOMPARE(saved.childKeys().size(), 32);
        for (const QString& name : saved.childKeys()) {
            const QObject* toggle = driver.window().findChild<QAction*>(name);
            if (!toggle)
                toggle = &driver.find<QToolButton>(name);
            QVERIFY2(toggle->property("checked").toBool() == saved.value(name).toBool(), qPrintable(name));
        }
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::SavedFilesTest)
#include "saved_files_test.moc"
