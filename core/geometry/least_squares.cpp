#include "core/geometry/least_squares.h"

// Vectors of another width would round the sums differently from one machine to the next.
#define EIGEN_DONT_VECTORIZE
#include <Eigen/Cholesky>

namespace houghscope {

void LeastSquares::add(const Vector& row, double value)
{
    for (std::size_t i = 0; i < m_unknowns; ++i) {
        for (std::size_t j = i; j < m_unknowns; ++j)
            m_normal[i * m_unknowns + j] += row[i] * row[j];
        m_right[i] += row[i] * value;
    }
}

std::optional<LeastSquares::Solution> LeastSquares::solve() const
{
    const auto size = static_cast<Eigen::Index>(m_unknowns);
    const Eigen::LLT<Eigen::MatrixXd> factors(Eigen::Map<const Eigen::MatrixXd>(m_normal.data(), size, size));
    if (factors.info() != Eigen::Success)
        return std::nullopt;

    Eigen::MatrixXd root = Eigen::MatrixXd::Identity(size, size);
    factors.matrixU().solveInPlace(root);
    if (!root.allFinite())
        return std::nullopt;

    Solution solution{{}, std::vector<Vector>(m_unknowns)};
    const Eigen::Map<const Eigen::VectorXd> right(m_right.data(), size);
    for (Eigen::Index i = 0; i < size; ++i) {
        Eigen::Map<Eigen::VectorXd>(solution.errors[i].data(), size) = root.col(i);
        Eigen::Map<Eigen::VectorXd>(solution.values.data(), size) += root.col(i) * root.col(i).dot(right);
    }
    return solution;
}

} // namespace houghscope
