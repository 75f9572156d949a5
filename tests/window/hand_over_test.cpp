// The player's and the worker's threads without Qt's event loop, whose locks ThreadSanitizer cannot see.
#include "app/io/picture.h"
#include "app/window/session/player.h"
#include "app/window/session/worker.h"
#include "core/pipeline.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/present/display.h"

#include <QTest>

#include <atomic>
#include <future>

namespace houghscope::test {
namespace {

Request requestWith(int votes)
{
    Request request{windowOptions("--find lines").params.value_or(Params()), {}, {}, {{{}, {480, 360}, 1.0}}, {}};
    request.params.of<Line>().votes = votes;
    return request;
}

QRgb cornerOf(const Output& output)
{
    const Rgba pixel = output.pictures.front().picture->pixels.front();
    return qRgb(pixel.red, pixel.green, pixel.blue);
}

struct Threads {
    std::atomic<int> failures = 0;
    Display display{PresentMode::Raster};
    Worker worker{display,
                  windowOptions().device,
                  {[] {}, [](const DeviceStatus&) {}, [this](const Failure&) { ++failures; }, [](const QString&) {}}};
    Player player{{[](const SourceInfo&) {}, [this](Feed feed) { worker.setFeed(std::move(feed)); }, [](bool) {},
                   [this](const Failure&) { ++failures; }, [] {}}};

    void play(int frameCount, double rate)
    {
        const PixelAllocator allocator = [this](std::size_t bytes) { return worker.allocate(bytes); };
        player.open([=, opener = stampedVideo(board(), frameCount, rate)] { return opener(allocator); }, false);
    }

    Output nextOutput()
    {
        Output next;
        waitUntil(
            [&] {
                if (!next.analysis)
                    next = worker.take().value_or(Output());
                return next.analysis != nullptr;
            },
            "an output");
        return next;
    }
};

} // namespace

class HandOverTest : public QObject {
    Q_OBJECT

private slots:
    static void neverMixesOneFramesPictureWithAnothersResult()
    {
        Threads threads;
        threads.play(500, 500);
        for (int round = 0; round < 100; ++round) {
            threads.worker.setRequest(requestWith(100 + round));
            threads.player.seek(round * 37 % 500);
            if (round % 25 == 24)
                threads.play(500, 500);
            if (round == 50)
                threads.worker.switchDevice(0);
            const Output output = threads.nextOutput();
            QCOMPARE(cornerOf(output), stamp(output.analysis->result.frame.index));
        }
        QCOMPARE(threads.failures, 0);
    }

    static void takesOnlyTheNewestRequest()
    {
        Threads threads;
        threads.worker.setRequest(requestWith(100));
        threads.player.setLooping(false);
        threads.play(1, 30);
        threads.nextOutput();

        std::promise<void> entered;
        std::promise<void> release;
        threads.worker.post({[&](Pipeline&, const LiveAnalysis&) {
                                 entered.set_value();
                                 release.get_future().wait();
                             },
                             [](const QString&) {}});
        entered.get_future().wait();
        for (int votes = 101; votes <= 150; ++votes)
            threads.worker.setRequest(requestWith(votes));
        release.set_value();
        QCOMPARE(threads.nextOutput().analysis->result.params.of<Line>().votes, 150);
    }

    static void restoresThePipelineAfterAJobAndFinishesJobsOnExit()
    {
        Size seen;
        QString error;
        {
            Threads threads;
            threads.worker.setRequest(requestWith(100));
            threads.play(1, 30);
            threads.nextOutput();
            const auto disturb = [](Pipeline& pipeline, const LiveAnalysis& last) {
                pipeline.run(frameFromImage(board().copy(0, 0, 99, 77)), last.result.params);
                throw Error("given up");
            };
            threads.worker.post({disturb, [&](const QString& thrown) { error = thrown; }, true});
            threads.worker.post(
                {[&](Pipeline& pipeline, const LiveAnalysis&) { seen = pipeline.size({}); }, [](const QString&) {}});
        }
        QCOMPARE(error, "given up");
        QCOMPARE(seen, (Size{480, 360}));
    }
};

} // namespace houghscope::test

QTEST_GUILESS_MAIN(houghscope::test::HandOverTest)
#include "hand_over_test.moc"
