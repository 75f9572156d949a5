#include "core/evidence/look_alikes.h"

#include <QTest>

using namespace houghscope;

namespace {

gpu::ConicFit fitAt(float x, float logOdds, float radius = 10, int polarity = 1)
{
    gpu::ConicFit fit{};
    fit.conic = {x, 50, radius, 0, 0};
    fit.score = 1;
    fit.contrast = 40;
    fit.polarity = polarity;
    fit.logOdds = logOdds;
    return fit;
}

/// Of a fit that comes after twenty others, `pitch` apart.
double shiftAmong(float logOdds, float pitch, const gpu::ConicFit& own)
{
    std::vector<gpu::ConicFit> fits(20);
    for (std::size_t i = 0; i < fits.size(); ++i)
        fits[i] = fitAt(100 + pitch * static_cast<float>(i), logOdds);
    fits.push_back(own);
    return priorShifts(fits, -4.5, {800, 100}).back();
}

} // namespace

class LookAlikesTest : public QObject {
    Q_OBJECT

private slots:
    static void aCrowdSupportsADoubtfulMember() { QVERIFY(shiftAmong(3, 30, fitAt(20, -1)) > 3); }

    static void doubtfulThingsCountAgainstEachOther() { QVERIFY(shiftAmong(-2, 30, fitAt(20, -2)) < 0); }

    static void aCrowdDoesNothingForOtherLooksOrPlainlyFalseThings()
    {
        for (const gpu::ConicFit& own : {fitAt(20, -1, 30), fitAt(20, -1, 10, -1), fitAt(20, -5)})
            QVERIFY(std::abs(shiftAmong(3, 30, own)) < 1e-9);
    }

    static void manyFitsOfOneThingAreNoCrowd()
    {
        QVERIFY(shiftAmong(3, 0.1F, fitAt(20, -1)) < 1.5);
        QVERIFY(std::abs(shiftAmong(3, 0.1F, fitAt(101, -1))) < 1e-9);
    }
};

QTEST_APPLESS_MAIN(LookAlikesTest)
#include "look_alikes_test.moc"
