#include "core/error.h"
#include "core/scale.h"

#include <QTest>

#include <cmath>

using namespace houghscope;

class ScaleTest : public QObject {
    Q_OBJECT

private slots:
    static void oneReferenceGivesOneScale()
    {
        const Scale scale(parseScaleReferences("25/500@10,10"));
        QVERIFY(!scale.varies());
        QCOMPARE(scale.diameter({900, 900}, 100), 10.0);
        QCOMPARE(scale.length({0, 0}, {300, 400}), 25.0);
    }

    static void twoReferencesShowTheirDisagreement()
    {
        const Scale scale(parseScaleReferences("10/100@0,0; 10/110@500,0"));
        QVERIFY(!scale.varies());
        QCOMPARE(scale.spread(), 0.1);
        QCOMPARE(scale.pixelSize({}), 10 / 105.0);
    }

    static void followsPerspective()
    {
        // A small disc on a tilted plane, by the mean of its axes.
        const auto pixelsAt = [](Point at) { return 200 * std::pow(1 + 1e-5 * at.x + 3e-5 * at.y, 1.5); };
        std::vector<ScaleReference> references;
        for (const Point at : {Point{300, 200}, Point{2700, 500}, Point{1400, 3600}})
            references.push_back({20, pixelsAt(at), at});
        const Scale scale(references);
        QVERIFY(scale.spread() > 0.1);
        QVERIFY(scale.misfit() < 1e-9);
        for (const Point at : {Point{1500, 1500}, Point{2900, 3900}, Point{0, 2000}})
            QVERIFY(std::abs(scale.diameter(at, pixelsAt(at) / 2) - 20) < 0.05);

        references.push_back({24, pixelsAt({1500, 1500}), Point{1500, 1500}});
        QVERIFY(Scale(references).misfit() > 0.1);
    }

    static void referencesInARowSayNothingAcrossIt()
    {
        const Scale scale(parseScaleReferences("1/100@0,0;1/106@500,4;1/110@1000,0"));
        QVERIFY(scale.pixelSize({0, 0}) > 1.09 * scale.pixelSize({1000, 0}));
        QVERIFY(std::abs(scale.pixelSize({500, 900}) / scale.pixelSize({500, 0}) - 1) < 0.001);
        QVERIFY(scale.pixelSize({-1e6, 0}) > 0);
    }

    static void refusesBadReferences()
    {
        for (const char* text : {"0", "-1", "1/0", "1/2/3", "1@2", "@1,2", "1@1,2@3,4", "0,5", "5 mm"})
            QVERIFY_THROWS_EXCEPTION(ParamError, parseScaleReferences(text));
    }
};

QTEST_GUILESS_MAIN(ScaleTest)
#include "scale_test.moc"
