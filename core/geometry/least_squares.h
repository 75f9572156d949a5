#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

namespace houghscope {

/// A linear least-squares problem with a few unknowns, gathered row by row.
class LeastSquares {
public:
    static constexpr std::size_t maxUnknowns = 8;
    using Vector = std::array<double, maxUnknowns>;

    struct Solution {
        Vector values{};
        /// Independent errors of one standard deviation, if each row's value has a variance of 1: the columns of a
        /// square root of the covariance.
        std::vector<Vector> errors;
    };

    explicit LeastSquares(std::size_t unknowns)
        : m_unknowns(unknowns)
    {
    }

    void add(const Vector& row, double value);
    /// Empty if the rows leave something undetermined.
    std::optional<Solution> solve() const;

private:
    std::size_t m_unknowns;
    std::array<double, maxUnknowns * maxUnknowns> m_normal{};
    Vector m_right{};
};

} // namespace houghscope
