#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/overlay/label_room.h"
#include "ui/overlay/overlay_painter.h"

#include <QPainter>
#include <QPainterPath>
#include <QTest>

namespace houghscope::test {

/// What the overlay's labels say, and where they stand.
class LabellingTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void crowdedLabelsStandClearOfTheirDimensions()
    {
        QImage picture(700, 500, QImage::Format_RGB32);
        QPainter painter(&picture);
        std::vector<Dimension> star(10);
        for (int i = 0; i < 10; ++i)
            star[i] = {{{350, 250}, onRim({{350, 250}, 60}, 36 * i)}, {}, "bore to top  27.996 ± 0.001 mm"};
        LabelRoom room(picture.rect(), 1);
        paintDimensions(painter, star, {}, 1, room);
        QCOMPARE(room.takenCount(), 10);
        QVERIFY(room.isFree({320, 220, 60, 60}));
    }

    static void aLongDimensionKeepsItsLabelAmongShapes()
    {
        QImage picture(700, 900, QImage::Format_RGB32);
        QPainter painter(&picture);
        LabelRoom room(picture.rect(), 1);
        QPainterPath rules;
        for (int x = 0; x < 700; x += 20)
            rules.addRect(x, 175, 0, 550); // Further than any leader reaches.
        room.addStroke(rules, RGB_MASK);
        paintDimensions(painter, std::array{Dimension{{{150, 250}, {550, 650}}, {}, "565.7 px"}}, {}, 1, room);
        QVERIFY(!room.isFree({150, 250, 400, 400}));
    }

    static void aTagStandsAsideForAShapesLabel()
    {
        Overlay overlay{{300, 300}, {}, {{Circle{{150, 80}, 10}, {EllipticArc{{150, 80}, 10}}, "Ø 10.00 mm", {}}}};
        const auto painted = [&] {
            QImage picture(300, 300, QImage::Format_RGB32);
            picture.fill(Qt::white);
            QPainter painter(&picture);
            paintOverlay(painter, overlay);
            return picture;
        };
        const QImage bare = painted();
        overlay.tags.push_back({{150, 80}, "12, 50", Qt::yellow});
        const QImage tagged = painted();
        QVERIFY(tagged != bare);
        QCOMPARE(tagged.copy(0, 0, 300, 69), bare.copy(0, 0, 300, 69));
    }

    static void aFailedChecksLabelGivesTheLimitThatItBroke()
    {
        const auto labelFor = [](double value) {
            Inspection inspection;
            CheckResult& result = inspection.checks.emplace_back();
            result.check.min = 9.9;
            result.check.max = 10.1;
            result.measurement.emplace().value = value;
            return dimensionsOf(inspection, {}).at(0).label;
        };
        QVERIFY(labelFor(10.4).endsWith(" px > 10.1"));
        QVERIFY(labelFor(9.5).endsWith(" px < 9.9"));
        QVERIFY(labelFor(10.1).endsWith(" px"));
    }

    static void labelsAShapeBelowOrElseInsideIfAnotherLabelIsAboveIt()
    {
        const auto painted = [](int height) {
            Overlay overlay{{300, height}, {}, {}};
            for (const Circle circle : {Circle{{150, 130}, 30}, Circle{{152, 180}, 80}})
                overlay.items.push_back({circle, {EllipticArc{circle.centre, circle.radius}}, "added", {}});
            QImage picture(300, height, QImage::Format_RGB32);
            picture.fill(Qt::white);
            QPainter painter(&picture);
            paintOverlay(painter, overlay);
            return picture;
        };
        QVERIFY(painted(300).pixelColor(152, 271) != Qt::white);
        QVERIFY(painted(300).pixelColor(152, 195) == Qt::white);
        QVERIFY(painted(265).pixelColor(152, 195) != Qt::white);
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::LabellingTest)
#include "labelling_test.moc"
