#include "tests/support/plates.h"

#include "core/geometry.h"
#include "core/text.h"
#include "tests/support/pictures.h"

#include <opencv2/imgproc.hpp>

namespace houghscope::test {
namespace {

constexpr double focal = 1100;
constexpr Point centre{484, 355};
constexpr double pixelsPerMillimetre = 5;
constexpr std::array<Point, 4> marks{{{-70, -50}, {70, -50}, {70, 50}, {-70, 50}}};

Point through(const cv::Matx33d& map, Point point)
{
    const cv::Vec3d image = map * cv::Vec3d(point.x, point.y, 1);
    return {image[0] / image[2], image[1] / image[2]};
}

double shrinkage(Point corrected, double k1)
{
    const double r2 = dot(corrected - centre, corrected - centre) / (focal * focal);
    return 1 + k1 * r2 + k1 * k1 * r2 * r2;
}

/// Negative inside the plate.
double distanceTo(const Plate& plate, Point point)
{
    double outside =
        std::max({-point.y, point.y - plate.size.y, point.x - plate.size.x, -dot(point, unitVector(-plate.leanDeg))});
    for (const Circle& hole : plate.holes)
        outside = std::max(outside, hole.radius - length(point - hole.centre));
    return outside;
}

} // namespace

Plate Plate::nominal()
{
    return {{{{12, 12}, 5}, {{88, 12}, 5}, {{88, 48}, 5}, {{12, 48}, 3}, {{42, 28}, 11}}};
}

Point onTable(const Plate& plate, const PartPose& pose, Point onPlate)
{
    const Point axis = unitVector(pose.angleDeg);
    const Point offset = onPlate - 0.5 * plate.size;
    return pose.origin + offset.x * axis + offset.y * perpendicular(axis);
}

Bench::Bench(std::uint64_t seed, double k1)
    : m_k1(k1)
{
    cv::RNG random(seed * 0x9e3779b97f4a7c15U);
    const Point axis = pixelsPerMillimetre * unitVector(random.uniform(-8.0, 8.0));
    const double squash = random.uniform(0.85, 1.0);
    m_toPicture = cv::Matx33d(axis.x, -axis.y, centre.x, squash * axis.y, squash * axis.x, centre.y, 0, 0, 1) *
                  cv::Matx33d(1, 0, 0, 0, 1, 0, random.uniform(-1e-3, 1e-3), random.uniform(5e-4, 2e-3), 1);
    m_toTable = m_toPicture.inv();
}

Point Bench::corrected(Point table) const
{
    return through(m_toPicture, table);
}

Point Bench::seen(Point table) const
{
    return centre + shrinkage(corrected(table), m_k1) * (corrected(table) - centre);
}

Point Bench::onTable(Point pixel) const
{
    Point point = pixel;
    for (int i = 0; i < 6 && m_k1 != 0; ++i)
        point = centre + 1 / shrinkage(point, m_k1) * (pixel - centre);
    return through(m_toTable, point);
}

std::string Bench::flags() const
{
    std::vector<PlaneMark> plane(marks.size());
    std::ranges::transform(marks, plane.begin(), [&](Point mark) { return PlaneMark{corrected(mark), mark}; });
    const std::string lens = formatLens({Lens{size, {focal, focal}, centre, {m_k1, m_k1 * m_k1}}});
    return (m_k1 == 0 ? "" : "--lens " + lens + " ") + "--plane " + formatPlane(plane);
}

Scene Bench::draw(const Plate& plate, const std::vector<PartPose>& poses) const
{
    Scene scene(size, 45, 1);
    for (const PartPose& pose : poses) {
        const Point axis = unitVector(pose.angleDeg);
        std::vector<cv::Point2f> corners;
        for (const Point corner : {Point{}, Point{plate.size.x, 0}, plate.size, Point{0, plate.size.y}}) {
            const Point pixel = seen(test::onTable(plate, pose, corner));
            corners.emplace_back(pixel.x, pixel.y);
        }
        scene.paint(
            [&](Point pixel) {
                const Point offset = onTable(pixel) - pose.origin;
                return pixelsPerMillimetre *
                       distanceTo(plate, Point{dot(axis, offset), cross(axis, offset)} + 0.5 * plate.size);
            },
            190, cv::boundingRect(corners) - cv::Point(15, 15) + cv::Size(30, 30));
    }
    scene.blur(0.8);
    return scene;
}

Scene Bench::drawChessboard() const
{
    constexpr double side = 14;
    Scene scene(size, 45, 1);
    scene.paint(
        [&](Point pixel) {
            const Point at = 1 / side * onTable(pixel);
            const double toEdge = std::min(std::abs(at.x - std::round(at.x)), std::abs(at.y - std::round(at.y)));
            const bool isWhite = std::lround(std::floor(at.x) + std::floor(at.y)) % 2 == 0;
            return (isWhite ? -1 : 1) * toEdge * side * pixelsPerMillimetre;
        },
        190);
    scene.blur(0.8);
    return scene;
}

Frame noisyFrame(const Scene& scene, double sigma, std::uint64_t seed)
{
    cv::Mat1f noisy(scene.size().height, scene.size().width);
    cv::RNG(seed * 0x9e3779b97f4a7c15U).fill(noisy, cv::RNG::NORMAL, 0, sigma);
    cv::Mat picture;
    cv::add(scene.picture(), noisy, picture, cv::noArray(), CV_8U);
    return toFrame(picture);
}

} // namespace houghscope::test
