#include "tests/support/brackets.h"

#include "core/geometry.h"

#include <opencv2/imgproc.hpp>

namespace houghscope::test {
namespace {

constexpr double pixelsPerMillimetre = 5;
/// Drawn finer than the sensor, so that the lens blurs the part and not its pixels.
constexpr int fineness = 3;

/// The share of each fine pixel that is metal. Blocks far from any edge are filled at once.
cv::Mat1f coverageOf(Size size, const std::function<double(Point)>& distanceInPixels)
{
    constexpr int block = 4 * fineness;
    cv::Mat1f coverage(size.height * fineness, size.width * fineness);
    const auto distanceAt = [&](double x, double y) {
        return fineness * distanceInPixels({(x + 0.5) / fineness - 0.5, (y + 0.5) / fineness - 0.5});
    };
    for (int top = 0; top < coverage.rows; top += block) {
        for (int left = 0; left < coverage.cols; left += block) {
            const cv::Rect area = cv::Rect(left, top, block, block) & cv::Rect({}, coverage.size());
            const double middle = distanceAt(left + block / 2.0, top + block / 2.0);
            coverage(area) = middle < 0 ? 1 : 0;
            for (int y = top; y < area.br().y && std::abs(middle) < block; ++y) {
                for (int x = left; x < area.br().x; ++x)
                    coverage(y, x) = static_cast<float>(std::clamp(0.5 - distanceAt(x, y), 0.0, 1.0));
            }
        }
    }
    return coverage;
}

cv::Mat1f blurred(const cv::Mat1f& light, double sigma, bool isDisc)
{
    cv::Mat1f result;
    if (!isDisc) {
        cv::GaussianBlur(light, result, {}, sigma, sigma, cv::BORDER_REPLICATE);
        return result;
    }
    const int half = static_cast<int>(2 * sigma) + 1;
    cv::Mat1f disc(2 * half + 1, 2 * half + 1);
    for (int y = -half; y <= half; ++y) {
        for (int x = -half; x <= half; ++x)
            disc(y + half, x + half) = static_cast<float>(std::clamp(0.5 + 2 * sigma - std::hypot(x, y), 0.0, 1.0));
    }
    cv::filter2D(light, result, -1, disc / cv::sum(disc)[0], {-1, -1}, 0, cv::BORDER_REPLICATE);
    return result;
}

double encoded(double light, const Shot& shot)
{
    switch (shot.curve) {
    case Shot::Curve::Srgb:
        return light < 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
    case Shot::Curve::Rec709:
        return light < 0.018 ? 4.5 * light : 1.099 * std::pow(light, 0.45) - 0.099;
    case Shot::Curve::Power:
        break;
    }
    return std::pow(light, 1 / shot.gamma);
}

} // namespace

double Bracket::distanceTo(Point point) const
{
    const double across = 2 * point.x / size.x - 1;
    double outside = std::max({-point.y, point.y - size.y - bow * (1 - across * across), -point.x, point.x - size.x});
    for (const Circle& hole : holes) {
        const Point apart = point - hole.centre;
        const double squared = dot(apart, apart) + 1e-12;
        const double stretch = &hole == holes.data() ? ovality / 2 * (2 * apart.x * apart.x / squared - 1) : 0;
        outside = std::max(outside, hole.radius + stretch - std::sqrt(squared));
    }
    for (const Circle& chip : chips)
        outside = std::max(outside, chip.radius - length(point - chip.centre));
    for (const Circle& burr : burrs)
        outside = std::min(outside, length(point - burr.centre) - burr.radius);
    return outside;
}

std::map<std::string, double> Bracket::truth() const
{
    return {{"A", 2 * holes[0].radius},
            {"B", 2 * holes[1].radius},
            {"pitch", distance(holes[0].centre, holes[2].centre)},
            {"width", size.y}};
}

cv::Mat1d Shot::levels(const std::vector<std::pair<Bracket, PartPose>>& parts, std::uint64_t seed) const
{
    const Point middle{(size.width - 1) / 2.0, (size.height - 1) / 2.0};
    const auto metal = [&](double holeGrowth) {
        cv::Mat1f all(size.height * fineness, size.width * fineness, 0.0F);
        for (const auto& part : parts) {
            Bracket bracket = part.first;
            for (Circle& hole : bracket.holes)
                hole.radius += holeGrowth / pixelsPerMillimetre;
            const Point back = unitVector(-part.second.angleDeg);
            const cv::Mat1f one = coverageOf(size, [&](Point pixel) {
                const Point onTable = 1 / pixelsPerMillimetre * (pixel - middle) - part.second.origin;
                return pixelsPerMillimetre * bracket.distanceTo(turned(onTable, back) + 0.5 * bracket.size);
            });
            all = cv::max(all, one);
        }
        return all;
    };
    const cv::Mat1f body = metal(0);
    cv::Mat1f shadow;
    cv::warpAffine(blurred(body, fineness * penumbra, false), shadow,
                   cv::Matx23d(1, 0, fineness * shadowOffset.x, 0, 1, fineness * shadowOffset.y), body.size());
    const cv::Mat1f face = chamfer > 0 ? cv::Mat1f((body + metal(chamfer)) / 2) : body;
    const cv::Mat1f ground(groundLight * (1 - shadowDepth * shadow));
    const cv::Mat1f scene(partLight * face + ground.mul(1 - face));
    cv::Mat1f light;
    cv::resize(blurred(scene, fineness * blur, isDefocused), light, {size.width, size.height}, 0, 0, cv::INTER_AREA);
    if (halo > 0)
        light = (1 - halo) * light + halo * blurred(light, std::sqrt(3 * 3 - 1) * blur, false);

    constexpr double shadeWidth = 20;
    const Point shadeWay = 1 / shadeWidth * unitVector(shadeAngleDeg);
    cv::Mat1d result(light.size());
    cv::RNG(seed * 0x9e3779b97f4a7c15U).fill(result, cv::RNG::NORMAL, 0, noise / 255);
    for (int y = 0; y < light.rows; ++y) {
        for (int x = 0; x < light.cols; ++x) {
            const double lit = 1 - shadeDepth * (1 + std::tanh(dot({x - middle.x, y - middle.y}, shadeWay))) / 2;
            result(y, x) = std::clamp(result(y, x) + encoded(std::max(lit * light(y, x), 0.0), *this), 0.0, 1.0);
        }
    }
    return result;
}

cv::Mat Shot::picture(const std::vector<std::pair<Bracket, PartPose>>& parts, std::uint64_t seed) const
{
    cv::Mat bytes;
    levels(parts, seed).convertTo(bytes, CV_8U, 255);
    return bytes;
}

} // namespace houghscope::test
