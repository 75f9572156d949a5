#include "core/trend.h"

#include "core/geometry/least_squares.h"

#include <algorithm>

namespace houghscope {

std::optional<Trend> fitTrend(std::span<const Point> samples, int degree, double start)
{
    const std::size_t unknowns = degree + 1;
    double span = 0;
    for (const Point& sample : samples)
        span = std::max(span, std::abs(sample.x - start));
    if (samples.size() < unknowns || span == 0)
        return std::nullopt;

    LeastSquares problem(unknowns);
    for (const Point& sample : samples) {
        const double time = (sample.x - start) / span;
        problem.add({1, time, time * time / 2}, sample.y);
    }
    const std::optional<LeastSquares::Solution> solution = problem.solve();
    if (!solution)
        return std::nullopt;
    const std::array units{1.0, span, span * span};
    Trend trend{start};
    for (std::size_t i = 0; i < unknowns; ++i)
        trend.derivatives.at(i) = solution->values.at(i) / units.at(i);

    double squares = 0;
    for (const Point& sample : samples)
        squares += std::pow(sample.y - trend.at(sample.x), 2);
    const double scatter =
        samples.size() > unknowns ? std::sqrt(squares / static_cast<double>(samples.size() - unknowns)) : 0;
    for (const LeastSquares::Vector& error : solution->errors) {
        for (std::size_t i = 0; i < unknowns; ++i)
            trend.errors.at(i) = std::hypot(trend.errors.at(i), scatter * error.at(i) / units.at(i));
    }
    return trend;
}

} // namespace houghscope
