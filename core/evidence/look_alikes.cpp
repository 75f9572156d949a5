#include "core/evidence/look_alikes.h"

#include "core/evidence/significance.h"
#include "core/geometry/point_grid.h"
#include "kernels/common/tolerances.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace houghscope {
namespace {

/// Fits are of one thing if their centres and radii differ by less than this share of the radius.
constexpr double sameThing = 0.5;

/// The expected numbers of things.
struct Tally {
    double real = 0;
    double unreal = 0;
};

/// The look-alikes of a thing in an average picture.
constexpr Tally usual{.real = 0.4, .unreal = 3};

/// The classes have one contrast and so many sizes to an octave, with a spare one at either end.
constexpr int sizesAnOctave = 3;
constexpr int sizes = 50;
constexpr int contrasts = 10;
using Tallies = std::array<std::array<std::array<Tally, 3>, contrasts>, sizes>;

struct Thing {
    const gpu::ConicFit* surest = nullptr;
    int size = 0;
    int contrast = 0;
    Tally own;
    double logRatio = 0;

    explicit Thing(const gpu::ConicFit& fit)
        : surest(&fit)
        , size(1 + doublings(std::pow(fit.conic.radius, sizesAnOctave), sizes - 2))
        , contrast(1 + doublings(fit.contrast + 1.0, contrasts - 2))
    {
    }
};

Tally lookAlikesOf(const Thing& thing, const Tallies& tallies)
{
    Tally alike{-thing.own.real, -thing.own.unreal};
    for (int size = -1; size <= 1; ++size) {
        for (int contrast = -1; contrast <= 1; ++contrast) {
            const double weight = (size == 0 ? 1 : 0.5) * (contrast == 0 ? 1 : 0.5);
            for (int polarity = -1; polarity <= 1; ++polarity) {
                if (polarity * thing.surest->polarity < 0)
                    continue;
                const Tally& tally = tallies.at(thing.size + size).at(thing.contrast + contrast).at(polarity + 1);
                alike = {alike.real + weight * tally.real, alike.unreal + weight * tally.unreal};
            }
        }
    }
    return alike;
}

void estimateShares(std::span<Thing> things)
{
    Tallies tallies{};
    for (Thing& thing : things) {
        const double chance = 1 / (1 + std::exp(-thing.surest->logOdds - thing.logRatio));
        // Doubtful things count for less, or the loops of a page of digits would vouch for each other.
        thing.own = {chance * std::sqrt(chance), 1 - chance};
        Tally& tally = tallies.at(thing.size).at(thing.contrast).at(thing.surest->polarity + 1);
        tally = {tally.real + thing.own.real, tally.unreal + thing.own.unreal};
    }
    for (Thing& thing : things) {
        const Tally alike = lookAlikesOf(thing, tallies);
        thing.logRatio = std::log((1 + alike.real / usual.real) / (1 + alike.unreal / usual.unreal));
    }
}

} // namespace

std::vector<double> priorShifts(std::span<const gpu::ConicFit> fits, double minLogOdds, Size frame)
{
    std::vector<Point> centres(fits.size());
    std::ranges::transform(fits, centres.begin(),
                           [](const gpu::ConicFit& fit) { return Point{fit.conic.x, fit.conic.y}; });
    const PointGrid grid(centres, frame);

    std::vector<Thing> things;
    std::vector<int> thingOf(fits.size(), -1);
    for (std::size_t i = 0; i < fits.size(); ++i) {
        if (thingOf[i] >= 0 || fits[i].logOdds < minLogOdds)
            continue;
        const double tolerance = sameThing * fits[i].conic.radius;
        thingOf[i] = static_cast<int>(things.size());
        things.emplace_back(fits[i]);
        grid.forEachNear(centres[i], tolerance, [&](std::size_t j) {
            if (thingOf[j] < 0 &&
                length(centres[j] - centres[i]) + std::abs(fits[j].conic.radius - fits[i].conic.radius) < tolerance)
                thingOf[j] = thingOf[i];
        });
    }
    // Each estimate starts from the odds that the last one gave.
    for (int pass = 0; pass < MAX_PASSES; ++pass)
        estimateShares(things);

    std::vector<double> shifts(fits.size());
    for (std::size_t i = 0; i < fits.size(); ++i)
        shifts[i] = fits[i].logOdds < minLogOdds ? 0 : things[thingOf[i]].logRatio;
    return shifts;
}

} // namespace houghscope
