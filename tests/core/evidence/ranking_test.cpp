#include "core/evidence/ranking.h"

#include <QTest>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

using namespace houghscope;

class RankingTest : public QObject {
    Q_OBJECT

private slots:
    static void equalsAStableSort()
    {
        std::mt19937 random(1);
        // Keys that a float cannot tell apart, that span many octaves, and that often tie.
        for (const double spread : {1e-9, 1.0, 1e12}) {
            for (const int count : {0, 1, 2, 17, 3000, 200'000}) {
                std::uniform_int_distribution steps(-count, count);
                std::vector<double> keys(count);
                std::ranges::generate(keys, [&] { return 5 + spread * steps(random); });
                std::vector<int> expected(count);
                std::iota(expected.begin(), expected.end(), 0);
                std::ranges::stable_sort(expected, std::greater{}, [&](int index) { return keys[index]; });
                QCOMPARE(descendingOrder(keys), expected);
            }
        }
    }

    static void tiesGoByTheGivenOrder()
    {
        const std::vector<double> keys{0.0, 2, -0.0, -HUGE_VAL, 2};
        QCOMPARE(descendingOrder(keys, std::greater{}), (std::vector{4, 1, 2, 0, 3}));
    }
};

QTEST_GUILESS_MAIN(RankingTest)
#include "ranking_test.moc"
