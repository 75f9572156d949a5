#include "core/runtime/workers.h"

#include <QTest>

#include <stdexcept>

using namespace houghscope;

class WorkersTest : public QObject {
    Q_OBJECT

private slots:
    static void runsEveryJobHoweverManyWereExpected()
    {
        Workers workers;
        for (int round = 0; round < 300; ++round) {
            const int jobs = round % 4;
            std::atomic<int> done = 0;
            workers.expect(round % 3);
            for (int i = 0; i < jobs; ++i)
                workers.start([&] { ++done; });
            for (int i = 0; i < jobs; ++i)
                workers.finishOldest();
            QCOMPARE(done.load(), jobs);
        }
    }

    static void throwsWhatEachJobThrew()
    {
        Workers workers;
        std::atomic<bool> hasEnded = false;
        workers.expect(1);
        workers.start([] { throw std::length_error("first"); });
        workers.start([&] { hasEnded = true; });
        QVERIFY_THROWS_EXCEPTION(std::length_error, workers.finishOldest());
        workers.finishOldest();
        QVERIFY(hasEnded);
    }

    static void abandoningWaitsForWhatHasBegun()
    {
        Workers workers;
        std::atomic<bool> hasBegun = false;
        std::atomic<bool> hasEnded = false;
        workers.start([] { throw std::length_error("first"); });
        workers.start([&] {
            hasBegun = true;
            hasBegun.notify_one();
            QTest::qSleep(50);
            hasEnded = true;
        });
        QVERIFY_THROWS_EXCEPTION(std::length_error, workers.finishOldest());
        hasBegun.wait(false);
        workers.abandon();
        QVERIFY(hasEnded);
    }
};

QTEST_GUILESS_MAIN(WorkersTest)
#include "workers_test.moc"
