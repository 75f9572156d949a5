#include "core/gauge/edge_profile.h"

#include "core/geometry.h"
#include "core/geometry/least_squares.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace houghscope {
namespace {

using Bin = EdgeProfile::Bin;
using Vector = LeastSquares::Vector;

constexpr std::size_t maxStretches = 4;
constexpr std::size_t minCalipers = 8;
constexpr std::size_t maxProfiledCalipers = 48;
constexpr std::size_t binCount = 40;
constexpr std::size_t minBins = 12;
/// In pixels: how much of each end of a profile is flat, and how far to either side of a caliper its pixels lie.
constexpr double plateauWidth = 1.5;
constexpr double stripHalfWidth = 1;
constexpr double roundingError = 1e-9;

/// The pixels along a caliper, as bins of one.
void gatherStrip(const LightPicture& picture, Point edge, Point brighter, double halfLength, std::vector<Bin>& pixels)
{
    const Point extent{halfLength * std::abs(brighter.x) + stripHalfWidth * std::abs(brighter.y),
                       halfLength * std::abs(brighter.y) + stripHalfWidth * std::abs(brighter.x)};
    const auto firstPixel = [](double from) { return std::max(static_cast<int>(std::ceil(from)), 0); };
    const Point last{std::min(edge.x + extent.x, picture.size().width - 1.0),
                     std::min(edge.y + extent.y, picture.size().height - 1.0)};
    pixels.clear();
    for (int y = firstPixel(edge.y - extent.y); y <= last.y; ++y) {
        for (int x = firstPixel(edge.x - extent.x); x <= last.x; ++x) {
            const Point apart{x - edge.x, y - edge.y};
            const double offset = dot(apart, brighter);
            if (std::abs(offset) < halfLength && std::abs(cross(apart, brighter)) <= stripHalfWidth)
                pixels.push_back({offset, picture.level(x, y), 1});
        }
    }
}

/// Not a number if no pixel lies so far to that side.
double plateauOf(std::span<const Bin> pixels, double side, double beyond)
{
    Bin sum;
    for (const Bin& pixel : pixels) {
        if (side * pixel.offset > beyond)
            sum = {0, sum.level + pixel.level, sum.count + 1};
    }
    return sum.count > 0 ? sum.level / sum.count : std::nan("");
}

/// Each caliper's levels count between its own plateaus, so that uneven light does not roughen the profile.
EdgeProfile profileOf(const LightPicture& picture, std::span<const Caliper> calipers, const CaliperReadings& readings,
                      std::size_t first, std::size_t last)
{
    const double flatBeyond = 3 * readings.blur + 0.5;
    const double halfLength = flatBeyond + plateauWidth;
    EdgeProfile profile{first, last, std::vector<Bin>(binCount), 0, 0, readings.blur};
    std::vector<Bin> pixels;
    std::size_t count = 0;
    std::size_t flatCount = 0;
    for (std::size_t i = first; i < last; i += 1 + (last - first - 1) / maxProfiledCalipers) {
        const std::optional<EdgeReading>& edge = readings.edges[i];
        if (!edge)
            continue;
        const auto [centre, normal] = calipers[i];
        const Point place = centre + edge->offset * normal;
        const Point brighter = std::copysign(1.0, edge->slope) * normal;
        gatherStrip(picture, place, brighter, halfLength, pixels);
        const double dark = plateauOf(pixels, -1, flatBeyond);
        const double bright = plateauOf(pixels, 1, flatBeyond);
        if (!(bright > dark))
            continue;
        // Weighted by contrast, which is how well each is known.
        const double contrast = bright - dark;
        for (const Bin& pixel : pixels) {
            const auto index = static_cast<std::size_t>(binCount * (pixel.offset + halfLength) / (2 * halfLength));
            Bin& bin = profile.bins[std::min(index, binCount - 1)];
            bin = {bin.offset + contrast * pixel.offset, bin.level + pixel.level - dark, bin.count + contrast};
        }
        flatCount += std::ranges::all_of(pixels, [&](const Bin& pixel) {
            return pixel.offset >= -flatBeyond || std::abs(pixel.level - dark) < roundingError;
        });
        profile.dark += dark;
        profile.bright += bright;
        ++count;
    }
    if (2 * count < minCalipers)
        return {};
    profile.dark /= static_cast<double>(count);
    profile.bright /= static_cast<double>(count);
    profile.isWhite = picture.isWhite(profile.bright);
    profile.isDrawn = flatCount == count;
    const double contrast = profile.bright - profile.dark;
    std::erase_if(profile.bins, [](const Bin& bin) { return bin.count == 0; });
    for (Bin& bin : profile.bins)
        bin = {bin.offset / bin.count, profile.dark + contrast * bin.level / bin.count, bin.count / contrast};
    return profile;
}

/// Fits low + (high - low) (Phi(x) + flatness H3(x) phi(x)), with x = (offset - shift) / blur, to light that is scaled
/// from 0 to 1. The Hermite term keeps the step symmetric, and lets it be that of a defocused lens or a bare pixel.
class StepFitter {
public:
    StepFitter(const EdgeProfile& profile, double gamma, bool isClipped)
        : m_bins(profile.bins)
        , m_gamma(gamma)
        , m_isClipped(isClipped)
        , m_values{0, m_isClipped ? firstOverexposure : 1, 0, profile.blur, 0}
    {
        const double dark = lightOf(profile.dark, gamma);
        const double contrast = lightOf(profile.bright, gamma) - dark;
        m_dark = std::max(dark / contrast, minDark);
        for (Bin& bin : m_bins)
            bin.level = (lightOf(bin.level, gamma) - dark) / contrast;
    }

    std::optional<StepFit> run()
    {
        for (int round = 1;; ++round) {
            const auto step = solve();
            if (!step)
                return std::nullopt;
            const double move = std::max(std::abs(step->values[Shift]), std::abs(step->values[Blur])) / m_values[Blur];
            for (std::size_t i = 0; i < unknownCount; ++i)
                m_values[i] += (move > maxMove ? maxMove / move : 1) * step->values[i];
            if (move < settledMove || round == maxRounds)
                return resultOf(*step);
        }
    }

    /// After run(): one more step, in which the light may also be a power of the true one, and each side may slope.
    std::optional<PowerEstimate> power() const
    {
        // Standard deviations of the flatness, and of each side's slope as a share of its light in a pixel. A shadow
        // can take much of the dark side's.
        constexpr std::array priors{0.015, 0.06, 0.006};
        constexpr double usualFlatness = 0.01; // Between a Gaussian's and a defocused lens's.
        const double levelRange = std::pow(m_dark + 1, 1 / m_gamma) - std::pow(m_dark, 1 / m_gamma);
        LeastSquares problem(Power + 1);
        std::vector<Row> rows;
        for (const Bin& bin : m_bins) {
            Row row = rowOf(bin);
            const double weight = std::sqrt(bin.count);
            const double light = m_dark + m_values[High] * row.slopes[High] / weight;
            row.slopes[DarkSlope] = m_dark * row.slopes[Low] * bin.offset;
            row.slopes[BrightSlope] = (m_dark + 1) * row.slopes[High] * bin.offset;
            row.slopes[Power] = (row.slopes[Low] + row.slopes[High]) * light * std::log(light);
            // Noise is even in levels.
            const double gain = std::pow(light, 1 / m_gamma - 1) / m_gamma / levelRange;
            for (double& slope : row.slopes)
                slope *= gain;
            row.residual *= gain;
            rows.push_back(row);
        }
        const double noise = std::sqrt(squaresAfter(rows, {}) / static_cast<double>(m_bins.size() - unknownCount));
        for (std::size_t i = 0; i < priors.size(); ++i) {
            Row& prior = rows.emplace_back();
            prior.slopes.at(Flatness + i) = noise / priors.at(i);
            prior.residual = prior.slopes[Flatness] * (usualFlatness - m_values[Flatness]);
        }
        for (const Row& row : rows)
            problem.add(row.slopes, row.residual);
        const std::optional<LeastSquares::Solution> step = problem.solve();
        if (!step)
            return std::nullopt;
        const double squares = squaresAfter(rows, step->values);
        return PowerEstimate{(1 + step->values[Power]) / m_gamma,
                             varianceOf(*step, Power, squares) / (m_gamma * m_gamma), squares};
    }

private:
    enum Unknown : std::uint8_t { Low, High, Shift, Blur, Flatness, DarkSlope, BrightSlope, Power };
    static constexpr std::size_t unknownCount = Flatness + 1;
    /// As a share of the contrast.
    static constexpr double minDark = 0.01;
    static constexpr int maxRounds = 20;
    /// As shares of the blur.
    static constexpr double maxMove = 0.3;
    static constexpr double settledMove = 0.02;
    static constexpr double firstOverexposure = 1.2;
    /// The flatness is held near 0 as firmly as by this many pixels, or it would mimic another gamma, or clipping.
    double flatnessWeight() const { return m_isClipped ? 3 : 0.3; }

    struct Row {
        Vector slopes{};
        double residual = 0;
    };

    static double squaresAfter(std::span<const Row> rows, const Vector& step)
    {
        double squares = 0;
        for (const auto& [slopes, residual] : rows)
            squares += std::pow(residual - std::inner_product(slopes.begin(), slopes.end(), step.begin(), 0.0), 2);
        return squares;
    }

    Row rowOf(const Bin& bin) const
    {
        const double range = m_values[High] - m_values[Low];
        const double x = (bin.offset - m_values[Shift]) / m_values[Blur];
        const double bell = std::exp(-x * x / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
        const double hermite = x * (x * x - 3) * bell;
        const double share = std::erfc(-x / std::numbers::sqrt2) / 2 + m_values[Flatness] * hermite;
        const double slope = range * bell * (1 - m_values[Flatness] * (x * x * (x * x - 6) + 3)) / m_values[Blur];
        const double model = m_values[Low] + range * share;
        const double weight = std::sqrt(bin.count);
        if (m_isClipped && model >= 1)
            return {{}, weight * (bin.level - 1)};
        Row row{{1 - share, share, -slope, -slope * x, range * hermite}, weight * (bin.level - model)};
        for (double& value : row.slopes)
            value *= weight;
        return row;
    }

    std::optional<LeastSquares::Solution> solve() const
    {
        LeastSquares problem(unknownCount);
        for (const Bin& bin : m_bins) {
            const Row row = rowOf(bin);
            problem.add(row.slopes, row.residual);
        }
        Vector prior{};
        prior[Flatness] = std::sqrt(flatnessWeight());
        problem.add(prior, -prior[Flatness] * m_values[Flatness]);
        return problem.solve();
    }

    double varianceOf(const LeastSquares::Solution& solution, Unknown unknown, double squares) const
    {
        double variance = 0;
        for (const Vector& error : solution.errors)
            variance += error.at(unknown) * error.at(unknown);
        return variance * squares / static_cast<double>(m_bins.size() - unknownCount);
    }

    StepFit resultOf(const LeastSquares::Solution& last) const
    {
        double squares = flatnessWeight() * m_values[Flatness] * m_values[Flatness];
        double count = 0;
        for (const Bin& bin : m_bins) {
            squares += std::pow(rowOf(bin).residual, 2);
            count += bin.count;
        }
        return {m_values[Shift], std::sqrt(varianceOf(last, Shift, squares)), m_isClipped, squares / count};
    }

    std::vector<Bin> m_bins;
    double m_gamma;
    double m_dark = 0; ///< The dark side's light, as a share of the contrast.
    bool m_isClipped;
    Vector m_values;
};

} // namespace

std::vector<EdgeProfile> profilesOf(const LightPicture& picture, std::span<const Caliper> calipers,
                                    const CaliperReadings& readings)
{
    constexpr std::size_t usualCalipers = 2 * minCalipers;
    const std::size_t count = std::clamp<std::size_t>(calipers.size() / usualCalipers, 1, maxStretches);
    std::vector<EdgeProfile> profiles;
    for (std::size_t i = 0; i < count && readings.polarity != EdgePolarity::Stroke; ++i) {
        EdgeProfile profile =
            profileOf(picture, calipers, readings, i * calipers.size() / count, (i + 1) * calipers.size() / count);
        if (profile.bins.size() >= minBins)
            profiles.push_back(std::move(profile));
    }
    return profiles;
}

std::optional<StepFit> fitStep(const EdgeProfile& profile, double gamma)
{
    if (!profile.isWhite || !profile.isDrawn)
        return StepFitter(profile, gamma, profile.isWhite).run();
    // A drawing is clipped only if that explains it far better. Without a lens its ramp has corners of its own.
    constexpr double clearlyBetter = 0.1;
    const std::optional<StepFit> whole = StepFitter(profile, gamma, false).run();
    const std::optional<StepFit> clipped =
        profile.hasLensBlur() ? StepFitter(profile, gamma, true).run() : std::nullopt;
    return clipped && whole && clipped->misfit < clearlyBetter * whole->misfit ? clipped : whole;
}

std::optional<PowerEstimate> estimatePower(const EdgeProfile& profile, double gamma)
{
    const bool isClipped = profile.isWhite && fitStep(profile, gamma).value_or(StepFit()).isClipped;
    StepFitter fitter(profile, gamma, isClipped);
    return fitter.run() ? fitter.power() : std::nullopt;
}

} // namespace houghscope
