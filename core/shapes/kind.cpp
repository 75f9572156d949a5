#include "core/shapes/kind.h"

#include <algorithm>
#include <map>

namespace houghscope {
namespace {

template <typename... Geometries>
std::array<const Kind*, kindCount> kindsOf(const std::variant<Geometries...>& /*shape*/)
{
    return {&kindOf(Geometries())...};
}

} // namespace

const std::array<const Kind*, kindCount>& kinds()
{
    static const auto all = kindsOf(Shape());
    return all;
}

Shape Kind::mapped(const Shape& shape, const Homography& map) const
{
    const auto arc = std::get<EllipticArc>(outline(shape, {}).value_or(Curve()));
    const bool isRound = std::ranges::count(geometry, "r", &Field::key) > 0;
    const EllipticArc image = isRound ? mappedAsRound(arc, map) : mappedAboutCentre(arc, map);
    const std::map<std::string_view, double> byKey{{"x", image.centre.x},
                                                   {"y", image.centre.y},
                                                   {"r", image.a},
                                                   {"a", image.a},
                                                   {"b", image.b},
                                                   {"angle_deg", image.angleDeg},
                                                   {"start_deg", image.startDeg},
                                                   {"sweep_deg", image.sweepDeg}};
    std::vector<double> values(geometry.size());
    std::ranges::transform(geometry, values.begin(), [&](const Field& field) { return byKey.at(field.key); });
    return make(values);
}

std::size_t Kind::index() const
{
    return static_cast<std::size_t>(std::ranges::find(kinds(), this) - kinds().begin());
}

const Kind& kindOf(const Shape& shape)
{
    return *kinds().at(shape.index());
}

KindSet soughtKinds(const Params& params)
{
    KindSet sought;
    for (const Kind* kind : kinds())
        sought[kind->index()] = kind->isSought(params);
    return sought;
}

void setSoughtKinds(Params& params, KindSet sought)
{
    for (const Kind* kind : kinds())
        kind->setSought(params, sought[kind->index()]);
}

double distance(const Shape& shape, Point point)
{
    return kindOf(shape).proximity(shape, point).distance;
}

bool isSameShape(const Shape& a, const Shape& b, Size frame)
{
    return a.index() == b.index() && kindOf(a).isSame(a, b, frame);
}

} // namespace houghscope
