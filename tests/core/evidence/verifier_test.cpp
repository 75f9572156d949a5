#include "core/evidence/verifier.h"
#include "tests/core/shapes/seeded.h"

#include <bit>

using namespace houghscope;
using namespace houghscope::test;

namespace {

constexpr Size size{200, 160};
constexpr Point middle{100, 80};

gpu::Conic circleAt(Point centre, float radius)
{
    return {static_cast<float>(centre.x), static_cast<float>(centre.y), radius, 0, 0};
}

/// Of all that one seed leads to, rough fits included, the one with the best odds of being exact.
std::optional<gpu::ConicFit> bestFit(const Scene& scene, gpu::Conic start, float roundness = 0)
{
    QFETCH_GLOBAL(const KernelVariant, variant);
    Runtime runtime{deviceFor(variant)};
    EdgeFinder edges(runtime);
    edges.setInput(toFrame(scene.picture()), {}, {size, {}, {}}, maxLevelCount(size), false);

    constexpr int capacity = 256;
    DeviceList<gpu::ConicSeed> seeds;
    seeds.reset(runtime, capacity);
    struct {
        std::array<cl_int, gpu::ListHeader> header{1};
        gpu::ConicSeed seed{};
    } list;
    list.seed.conic = start;
    runtime.queue().enqueueWriteBuffer(seeds.buffer().handle(), CL_TRUE, 0, sizeof list, &list);

    gpu::ConicModel model{};
    model.roundness = roundness;
    model.minAxisRatio = 0.3F;
    model.maxRadius = 100;
    model.minLogOdds = model.minWindowLogOdds = -3;
    ConicVerifier verifier;
    verifier.run(edges, seeds, {}, model, "fit");
    const std::span<const gpu::ConicFit> fits = verifier.verified(runtime);
    if (fits.empty())
        return std::nullopt;
    return std::ranges::max(fits, {}, &gpu::ConicFit::exactLogOdds);
}

double logOddsOf(const Scene& scene, float radius)
{
    const std::optional<gpu::ConicFit> fit = bestFit(scene, circleAt(middle, radius));
    return fit ? fit->logOdds : -HUGE_VAL;
}

} // namespace

/// The robust fit and the verifier, from one given seed, without any kind's search.
class VerifierTest : public QObject {
    Q_OBJECT

private slots:
    static void initTestCase_data() { addSeeds(); }

    static void theFitFindsAnEllipseFromARoundSeed()
    {
        Scene scene = seededScene(size, 60);
        const Point centre = scene.near(middle, 1);
        scene.ellipse({centre, 42, 38, 0}, 190);
        scene.addNoise(2);
        const gpu::ConicFit fit = bestFit(scene, circleAt(middle, 40)).value_or(gpu::ConicFit());
        QVERIFY(distance({fit.conic.x, fit.conic.y}, centre) < 0.1);
        QVERIFY(std::abs(fit.conic.radius - 40) < 0.1);
        QVERIFY(distance({fit.conic.ovalX, fit.conic.ovalY}, {2, 0}) < 0.1);
        QVERIFY(fit.covered > 0.95);
    }

    static void theFitIgnoresWhatHidesAPartAndSaysWhich()
    {
        Scene scene = seededScene(size, 60);
        const Point centre = scene.near(middle, 1);
        scene.disc(centre, 40, 190);
        scene.disc(centre + Point{0, 42}, 20, 60);
        const gpu::ConicFit fit = bestFit(scene, circleAt(middle, 39), 1).value_or(gpu::ConicFit());
        QVERIFY(distance({fit.conic.x, fit.conic.y}, centre) < 0.15);
        QVERIFY(std::abs(fit.conic.radius - 40) < 0.15);
        // The bite is a quarter of a turn from +x, and a sixth of a turn wide.
        QCOMPARE(fit.firstSections >> 13U & 0x3fU, 0U);
        QCOMPARE(std::popcount(fit.lastSections), 32);
    }

    static void aDiscIsRealWhetherBrightOrDark()
    {
        for (const double gray : {20, 110, 150, 240}) {
            Scene scene = seededScene(size, 130);
            scene.disc(scene.near(middle, 1), 25, gray);
            scene.addNoise(2);
            QVERIFY(logOddsOf(scene, 25) > 2);
        }
    }

    static void aSquareAndTextureAreNot()
    {
        Scene square = seededScene(size, 60);
        square.polygon(middle, 30, 4, square.random(0, 90), 190);
        QVERIFY(logOddsOf(square, 23) < 0);

        Scene gravel = seededScene(size, 128);
        gravel.addTexture({0, 0, size.width, size.height}, 30);
        QVERIFY(logOddsOf(gravel, 15) < 0);
    }
};

QTEST_GUILESS_MAIN(VerifierTest)
#include "verifier_test.moc"
