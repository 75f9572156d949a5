#include "core/grouping/grouping.h"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

/// The means of two clusters must be so many of their standard deviations apart, along the line through them. The
/// halves of one even spread are 3.5 apart, and those of a normal one 2.7.
constexpr double minSeparation = 4.2;
/// No cluster is taken to be tighter than this, in steps.
constexpr double minSpread = 0.25;
constexpr std::size_t maxSeeds = 48;

struct Cluster {
    std::vector<std::size_t> members;
    Eigen::Vector4d sum = Eigen::Vector4d::Zero();
    Eigen::Matrix4d products = Eigen::Matrix4d::Zero();

    double count() const { return static_cast<double>(members.size()); }
    Eigen::Vector4d mean() const { return sum / count(); }
    Eigen::Matrix4d scatter() const { return products - sum * mean().transpose(); }

    void add(const Cluster& other)
    {
        members.insert(members.end(), other.members.begin(), other.members.end());
        sum += other.sum;
        products += other.products;
    }
};

/// Each joins the nearest cluster within the radius, or starts one.
std::vector<Cluster> seedsOf(std::span<const Traits> traits, double radius)
{
    std::vector<Cluster> clusters;
    for (std::size_t i = 0; i < traits.size() && clusters.size() <= maxSeeds; ++i) {
        const Eigen::Vector4d own(traits[i].data());
        const auto away = [&](const Cluster& cluster) { return (cluster.mean() - own).norm(); };
        const auto nearest = std::ranges::min_element(clusters, {}, away);
        (nearest != clusters.end() && away(*nearest) <= radius ? *nearest : clusters.emplace_back())
            .add({{i}, own, own * own.transpose()});
    }
    return clusters;
}

/// Joins the two that are least apart, unless a gap parts them too.
bool joinNearest(std::vector<Cluster>& clusters, std::size_t total)
{
    // A few members say little of a cluster's spread, so it is at least that of all clusters together.
    Eigen::Matrix4d usual = Eigen::Matrix4d::Zero();
    for (const Cluster& cluster : clusters)
        usual += cluster.scatter() / std::max(1.0, static_cast<double>(total - clusters.size()));
    double least = minSeparation;
    std::optional<std::pair<std::size_t, std::size_t>> nearest;
    for (std::size_t j = 1; j < clusters.size(); ++j) {
        for (std::size_t i = 0; i < j; ++i) {
            const Eigen::Vector4d apart = clusters[j].mean() - clusters[i].mean();
            const Eigen::Vector4d way = apart.normalized();
            const Eigen::Matrix4d own = (clusters[i].scatter() + clusters[j].scatter()) /
                                        std::max(1.0, clusters[i].count() + clusters[j].count() - 2);
            const double variance = std::max({way.dot(own * way), way.dot(usual * way), minSpread * minSpread});
            if (const double separation = apart.norm() / std::sqrt(variance); separation < least) {
                least = separation;
                nearest = {i, j};
            }
        }
    }
    if (nearest) {
        clusters[nearest->first].add(clusters[nearest->second]);
        clusters.erase(clusters.begin() + static_cast<std::ptrdiff_t>(nearest->second));
    }
    return nearest.has_value();
}

} // namespace

std::vector<std::size_t> clustersOf(std::span<const Traits> traits)
{
    double radius = 1;
    std::vector<Cluster> clusters = seedsOf(traits, radius);
    while (clusters.size() > maxSeeds)
        clusters = seedsOf(traits, radius *= std::numbers::sqrt2);
    while (joinNearest(clusters, traits.size())) {
    }
    std::vector<std::size_t> numbers(traits.size());
    for (std::size_t number = 0; number < clusters.size(); ++number) {
        for (const std::size_t member : clusters[number].members)
            numbers[member] = number;
    }
    return numbers;
}

} // namespace houghscope
