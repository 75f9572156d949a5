#include "core/gauge/calipers.h"

#include "core/gauge/statistics.h"
#include "core/geometry.h"

#include <numbers>

namespace houghscope {
namespace {

/// An edge is this much of the outline's usual slope at least, and this many times the slopes' noise.
constexpr double minSlopeShare = 0.2;
constexpr double minSlopeToNoise = 3;
/// In samples, from the middle of the widest stroke to its side.
constexpr int maxStrokeSide = 4;

/// The derivative of the light along each caliper, smoothed to suit the blur.
class Slopes {
public:
    Slopes(const LightPicture& picture, std::span<const Caliper> calipers, double blur)
        : step(std::max(1.0, blur / maxBlurInSamples))
        , smoothing(std::max(1.0, smoothingPerBlur * blur / step))
        , width(std::hypot(blur / step, smoothing))
        , search(static_cast<int>(std::lround(2 + width)))
        , window(static_cast<int>(std::lround(1 + 3 * width)))
        , m_half(search + window)
    {
        const auto radius = static_cast<int>(std::lround(3 * smoothing));
        std::vector<double> weights(radius + 1);
        double rampResponse = 0;
        for (int k = 1; k <= radius; ++k) {
            weights[k] = k * std::exp(-k * k / (2 * smoothing * smoothing));
            rampResponse += 2 * k * weights[k];
        }
        std::vector<double> profile(2 * (m_half + radius) + 1);
        double* const lights = &profile[m_half + radius];
        m_values.reserve(calipers.size() * (2 * m_half + 1));
        for (const auto& [centre, normal] : calipers) {
            for (int i = -m_half - radius; i <= m_half + radius; ++i)
                lights[i] = picture.light(centre + i * step * normal);
            for (int i = -m_half; i <= m_half; ++i) {
                double sum = 0;
                for (int k = 1; k <= radius; ++k)
                    sum += weights[k] * (lights[i + k] - lights[i - k]);
                m_values.push_back(sum / rampResponse);
            }
        }
    }

    std::size_t size() const { return m_values.size() / (2 * m_half + 1); }
    /// Points at the slope at the caliper's centre, with `search + window` more on each side.
    const double* of(std::size_t caliper) const { return &m_values[caliper * (2 * m_half + 1) + m_half]; }

    double meanAt(int offset) const
    {
        double sum = 0;
        for (std::size_t i = 0; i < size(); ++i)
            sum += of(i)[offset];
        return sum / static_cast<double>(size());
    }

    /// From how neighbours differ well away from the edge.
    double noise() const
    {
        std::vector<double> differences;
        for (std::size_t i = 1; i < size(); ++i) {
            for (const int end : {-m_half, m_half})
                differences.push_back(of(i)[end] - of(i - 1)[end]);
        }
        return robustSigmaOf(std::move(differences)) / std::numbers::sqrt2;
    }

    double step;      ///< In pixels. The others are in samples.
    double smoothing; ///< The standard deviation of the filter,
    double width;     ///< and of the slope's peak.
    int search;       ///< How far from the centre an edge may lie.
    int window;       ///< How far from an edge another step is taken for a part of it.

private:
    static constexpr double maxBlurInSamples = 3;
    static constexpr double smoothingPerBlur = 0.8;

    int m_half;
    std::vector<double> m_values;
};

/// The offset between these two at which the slope, times `sign`, has its best peak. One further from the centre must
/// be steeper to win, or relief beside an edge would pass for a flaw in it.
std::optional<int> peakOf(const double* slopes, double sign, int first, int last, double halfWorthAt)
{
    std::optional<int> best;
    double bestWorth = 0;
    for (int i = first; i <= last; ++i) {
        const double value = sign * slopes[i];
        const double worth = value / (1 + i * i / (halfWorthAt * halfWorthAt));
        if (value > sign * slopes[i - 1] && value >= sign * slopes[i + 1] && worth > bestWorth) {
            best = i;
            bestWorth = worth;
        }
    }
    return best;
}

/// The logarithms of the slopes on either side of a peak, over the peak's. A Gaussian's lie on a parabola.
std::pair<double, double> flanksOf(const double* peak, int apart)
{
    constexpr double minShare = 1e-3;
    return {std::log(std::max(peak[-apart] / *peak, minShare)), std::log(std::max(peak[apart] / *peak, minShare))};
}

double vertexOf(const double* slopes, int peak)
{
    const auto [before, after] = flanksOf(slopes + peak, 1);
    return peak + (before - after) / (2 * (before + after));
}

/// From the peak. Slopes count by their cubes, since a faint step is seldom the true edge, and those of the other
/// sign belong to another edge.
double centroidOf(const double* peak, int window)
{
    double sum = 0;
    double moment = 0;
    for (int i = -window; i <= window; ++i) {
        const double share = std::max(peak[i] / *peak, 0.0);
        sum += share * share * share;
        moment += i * share * share * share;
    }
    return moment / sum;
}

/// If the calipers lie on the middle of a stroke, the sign of the slope before it.
std::optional<double> strokeSign(const Slopes& slopes)
{
    double before = 0;
    double after = 0;
    for (int i = 1; i <= maxStrokeSide; ++i) {
        before = std::ranges::max({before, slopes.meanAt(-i)}, {}, [](double slope) { return std::abs(slope); });
        after = std::ranges::max({after, slopes.meanAt(i)}, {}, [](double slope) { return std::abs(slope); });
    }
    const auto [weaker, stronger] = std::minmax({std::abs(before), std::abs(after)});
    const bool isStroke = before * after < 0 && 2 * weaker > stronger && 2 * std::abs(slopes.meanAt(0)) < weaker;
    return isStroke ? std::optional(std::copysign(1.0, before)) : std::nullopt;
}

/// Each with the slope of its weaker side.
std::vector<std::optional<EdgeReading>> strokesOf(const Slopes& slopes, double sign)
{
    std::vector<std::optional<EdgeReading>> edges(slopes.size());
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const double* along = slopes.of(i);
        const auto before = peakOf(along, sign, -maxStrokeSide - 1, 0, maxStrokeSide);
        if (const auto after = peakOf(along, -sign, 0, maxStrokeSide + 1, maxStrokeSide); before && after)
            edges[i] = {slopes.step * (vertexOf(along, *before) + vertexOf(along, *after)) / 2, 0,
                        std::min(std::abs(along[*before]), std::abs(along[*after]))};
    }
    return edges;
}

EdgePolarity polarityOf(const Slopes& slopes)
{
    double rising = 0;
    double falling = 0;
    for (std::size_t i = 0; i < slopes.size(); ++i) {
        const double steepest =
            std::ranges::max(std::span(slopes.of(i) - 2, 5), {}, [](double slope) { return std::abs(slope); });
        (steepest > 0 ? rising : falling) += std::abs(steepest);
    }
    constexpr double majority = 3;
    if (rising > majority * falling)
        return EdgePolarity::Dark;
    return falling > majority * rising ? EdgePolarity::Bright : EdgePolarity::Any;
}

CaliperReadings stepsOf(const Slopes& slopes)
{
    CaliperReadings readings{std::vector<std::optional<EdgeReading>>(slopes.size()), polarityOf(slopes)};
    const auto apart = static_cast<int>(std::lround(slopes.width));
    std::vector<double> bends;
    for (std::size_t i = 0; i < slopes.size(); ++i) {
        const double* along = slopes.of(i);
        const bool rises =
            readings.polarity == EdgePolarity::Any ? *along > 0 : readings.polarity == EdgePolarity::Dark;
        const std::optional<int> peak = peakOf(along, rises ? 1 : -1, -slopes.search, slopes.search, slopes.width);
        if (!peak)
            continue;
        const double offset = vertexOf(along, *peak);
        const double centroid = *peak + centroidOf(along + *peak, slopes.window);
        readings.edges[i] = {slopes.step * offset, slopes.step * (centroid - offset), along[*peak]};
        const auto [before, after] = flanksOf(along + *peak, apart);
        bends.push_back(-(before + after) / (apart * apart));
    }
    // The logarithm of a Gaussian bends by one over its variance.
    constexpr double minVariance = 0.1;
    const double variance = 1 / std::max(medianOf(std::move(bends)), 1.0 / (slopes.window * slopes.window));
    readings.blur = slopes.step * std::sqrt(std::max(variance - slopes.smoothing * slopes.smoothing, minVariance));
    return readings;
}

void dropFaintEdges(std::vector<std::optional<EdgeReading>>& edges, double noise)
{
    constexpr double roundingError = 1e-12;
    std::vector<double> sizes(edges.size());
    std::ranges::transform(edges, sizes.begin(), [](auto& edge) { return edge ? std::abs(edge->slope) : 0; });
    const double usual = quantileOf(sizes, 0.75);
    const double minSlope = std::max({minSlopeShare * usual, minSlopeToNoise * noise, roundingError});
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if (sizes[i] < minSlope)
            edges[i].reset();
    }
}

} // namespace

std::size_t CaliperReadings::foundCount() const
{
    return std::ranges::count_if(edges, [](const auto& edge) { return edge.has_value(); });
}

CaliperReadings readCalipers(const LightPicture& picture, std::span<const Caliper> calipers, double blur)
{
    if (calipers.empty())
        return {};
    const Slopes slopes(picture, calipers, blur);
    const std::optional<double> sign = strokeSign(slopes);
    CaliperReadings readings =
        sign ? CaliperReadings{strokesOf(slopes, *sign), EdgePolarity::Stroke, blur} : stepsOf(slopes);
    dropFaintEdges(readings.edges, slopes.noise());
    return readings;
}

} // namespace houghscope
