#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/overlay/overlay_painter.h"

#include <QListWidget>
#include <QTest>

namespace houghscope::test {

class RegionsTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void searchesOnlyInsideDrawnRegions()
    {
        const Driver driver(windowOptions(), board());
        driver.press(Qt::Key_R);
        driver.drag({80, 30}, {310, 260});
        QCOMPARE(driver.result().shapes<Circle>().size(), 2);
        QVERIFY(driver.shows(shapeColor(Line()), {boardLineX, 100}));
        QVERIFY(!driver.shows(shapeColor(Line()), {boardLineX, 330}));

        driver.press(Qt::Key_G);
        for (const Point corner : {Point{340, 70}, {450, 60}, {450, 180}, {340, 170}, {340, 170}})
            driver.click(corner);
        QCOMPARE(driver.params().regions.included.at(1).points.size(), 4);
        QVERIFY(
            std::ranges::any_of(driver.result().shapes<Circle>(), [](const Circle& c) { return c.centre.x > 380; }));

        driver.press(Qt::Key_I);
        driver.trigger("exclude");
        driver.drag({175, 45}, {305, 175});
        QVERIFY(std::ranges::none_of(driver.result().shapes<Circle>(), [](const Circle& c) { return c.radius > 45; }));

        driver.trigger("measure");
        auto& list = driver.find<QListWidget>("marks");
        QCOMPARE(list.count(), 3);
        list.setCurrentRow(2);
        list.setFocus();
        driver.press(Qt::Key_Delete);
        QVERIFY(driver.params().regions.excluded.empty());
        driver.trigger("undo");
        QCOMPARE(list.count(), 3);
    }

    static void drawsWithTheKeyboardAlone()
    {
        const Driver driver(windowOptions(), board());
        driver.settle();
        for (const Qt::Key key : {Qt::Key_R, Qt::Key_Left, Qt::Key_Return, Qt::Key_Escape, Qt::Key_Left, Qt::Key_Return,
                                  Qt::Key_Right, Qt::Key_Down, Qt::Key_Down, Qt::Key_Return})
            driver.press(key);
        QCOMPARE(driver.params().regions.included.size(), 1);
        const auto& corners = driver.params().regions.included.front().points;
        QCOMPARE(driver.at(corners[1]) - driver.at(corners[0]), QPoint(10, 20));
    }

    static void movesAndReshapesRegions_data()
    {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QPointF>("from");
        QTest::addColumn<QString>("after");
        QTest::newRow("corner") << "region" << "rect:80,30,310,260" << QPointF(310, 30) << "rect:80,50,350,260";
        QTest::newRow("outline") << "region" << "rect:80,30,310,260" << QPointF(80, 200) << "rect:120,50,350,280";
        QTest::newRow("axis") << "region" << "ellipse:80,30,310,260" << QPointF(195, 260) << "ellipse:80,30,310,280";
        QTest::newRow("vertex") << "region" << "polygon:20,20,300,20,90,280" << QPointF(90, 280)
                                << "polygon:20,20,300,20,130,300";
        QTest::newRow("inside") << "exclude" << "rect:80,30,310,260" << QPointF(200, 200) << "rect:120,50,350,280";
    }

    static void movesAndReshapesRegions()
    {
        QFETCH(const QString, key);
        QFETCH(const QString, before);
        QFETCH(const QPointF, from);
        QFETCH(const QString, after);
        const WindowOptions options = windowOptions("--" + key + " " + before);
        const Driver driver(options, board());
        driver.settle();
        driver.drag({from.x(), from.y()}, {from.x() + 40, from.y() + 20});

        const RegionParams& regions = driver.result().params.regions;
        const std::vector<Point> points = (key == "region" ? regions.included : regions.excluded).at(0).points;
        QVERIFY(std::ranges::equal(points, parseRegions(after.toStdString()).at(0).points,
                                   [](Point a, Point b) { return distance(a, b) < 1; }));
        driver.trigger("undo");
        QVERIFY(driver.params() == options.params);
    }

    static void movesARegionWithTheKeyboard()
    {
        const Driver driver(windowOptions("--region rect:80,30,310,260"), board());
        driver.settle();
        const auto corner = [&] { return driver.at(driver.params().regions.included.at(0).points.at(1)); };
        const QPoint start = corner();
        driver.hover({310, 260});
        for (const Qt::Key key :
             {Qt::Key_Return, Qt::Key_Right, Qt::Key_Right, Qt::Key_Return, Qt::Key_Down, Qt::Key_Up})
            driver.press(key);
        const QPoint moved = corner();
        QVERIFY((moved - start - QPoint(20, 0)).manhattanLength() <= 1); // Regions are rounded.
        for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Left, Qt::Key_Up, Qt::Key_Escape})
            driver.press(key);
        QCOMPARE(corner(), moved);
        driver.trigger("undo");
        QCOMPARE(corner(), start);
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::RegionsTest)
#include "regions_test.moc"
