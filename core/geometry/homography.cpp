#include "core/curve.h"
#include "core/geometry.h"

namespace houghscope {
namespace {

double determinant(const Homography& map)
{
    const auto [a, b, c, d, e, f, g, h, i] = map.matrix;
    return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g);
}

double turnOf(double degrees)
{
    return degrees - 360 * std::floor(degrees / 360);
}

/// The ellipse of the points p with (p - centre)' S^-1 (p - centre) = 1, for S = [xx xy; xy yy].
EllipticArc ellipseOf(Point centre, double xx, double xy, double yy)
{
    const double mean = (xx + yy) / 2;
    const double excess = length({(xx - yy) / 2, xy});
    return {centre, std::sqrt(std::max(mean + excess, 0.0)), std::sqrt(std::max(mean - excess, 0.0)),
            turnOf(toDegrees(std::atan2(2 * xy, xx - yy))) / 2};
}

/// Makes `image` run between the images of `arc`'s ends, which are given as steps from `image`'s centre.
EllipticArc withEnds(EllipticArc image, const EllipticArc& arc, Point start, Point end, bool mirrors)
{
    if (arc.sweepDeg >= 360)
        return image;
    const auto phase = [&, major = unitVector(image.angleDeg)](Point step) {
        return toDegrees(std::atan2(cross(major, step) * image.a, dot(major, step) * image.b));
    };
    image.startDeg = turnOf(phase(mirrors ? end : start));
    image.sweepDeg = turnOf(phase(mirrors ? start : end) - image.startDeg);
    return image;
}

EllipticArc withEndsAboutCentre(const EllipticArc& image, const EllipticArc& arc, const Homography& map)
{
    const auto stepTo = [&](double share) { return map.step(arc.centre, pointOn(arc, share).position - arc.centre); };
    return withEnds(image, arc, stepTo(0), stepTo(1), map.mirrors());
}

} // namespace

Homography Homography::similarity(double scale, double angleDeg, Point shift)
{
    const Point axis = scale * unitVector(angleDeg);
    return {{axis.x, -axis.y, shift.x, axis.y, axis.x, shift.y, 0, 0, 1}};
}

Point Homography::step(Point from, Point along) const
{
    const auto& m = matrix;
    const Point linear{m[0] * along.x + m[1] * along.y, m[3] * along.x + m[4] * along.y};
    return 1 / depth(from) * (linear - (m[6] * along.x + m[7] * along.y) * (*this)(from));
}

double Homography::scaleAt(Point point) const
{
    const double w = depth(point);
    return std::sqrt(std::abs(determinant(*this) / (w * w * w)));
}

bool Homography::mirrors() const
{
    return determinant(*this) < 0;
}

Homography Homography::inverse() const
{
    const auto [a, b, c, d, e, f, g, h, i] = matrix;
    Homography result{{e * i - f * h, c * h - b * i, b * f - c * e, f * g - d * i, a * i - c * g, c * d - a * f,
                       d * h - e * g, b * g - a * h, a * e - b * d}};
    const double divisor = determinant(*this);
    for (double& entry : result.matrix)
        entry /= divisor;
    return result;
}

Homography operator*(const Homography& second, const Homography& first)
{
    Homography product{{}};
    for (std::size_t entry = 0; entry < product.matrix.size(); ++entry) {
        for (std::size_t k = 0; k < 3; ++k)
            product.matrix[entry] += second.matrix[entry / 3 * 3 + k] * first.matrix[3 * k + entry % 3];
    }
    return product;
}

Curve projected(const Curve& curve, const Homography& map)
{
    if (const auto* segment = std::get_if<Segment>(&curve))
        return Segment{map(segment->from), map(segment->to)};

    // The dual conic of the unit circle is diag(1, 1, -1), and a map M turns that into M diag(1, 1, -1) M'.
    const auto& arc = std::get<EllipticArc>(curve);
    const Homography fromUnitCircle =
        map * Homography::similarity(1, arc.angleDeg, arc.centre) * Homography{{arc.a, 0, 0, 0, arc.b, 0, 0, 0, 1}};
    const auto dual = [&m = fromUnitCircle.matrix](std::size_t i, std::size_t j) {
        return m[3 * i] * m[3 * j] + m[3 * i + 1] * m[3 * j + 1] - m[3 * i + 2] * m[3 * j + 2];
    };
    const double w = dual(2, 2);
    const Point centre{dual(0, 2) / w, dual(1, 2) / w};
    const EllipticArc image = ellipseOf(centre, centre.x * centre.x - dual(0, 0) / w,
                                        centre.x * centre.y - dual(0, 1) / w, centre.y * centre.y - dual(1, 1) / w);
    return withEnds(image, arc, map(pointOn(arc, 0).position) - centre, map(pointOn(arc, 1).position) - centre,
                    map.mirrors());
}

EllipticArc mappedAboutCentre(const EllipticArc& arc, const Homography& map)
{
    const Point u = map.step(arc.centre, arc.a * unitVector(arc.angleDeg));
    const Point v = map.step(arc.centre, arc.b * unitVector(arc.angleDeg + 90));
    return withEndsAboutCentre(
        ellipseOf(map(arc.centre), u.x * u.x + v.x * v.x, u.x * u.y + v.x * v.y, u.y * u.y + v.y * v.y), arc, map);
}

EllipticArc mappedAsRound(const EllipticArc& arc, const Homography& map)
{
    return withEndsAboutCentre({map(arc.centre), arc.a * map.scaleAt(arc.centre)}, arc, map);
}

} // namespace houghscope
