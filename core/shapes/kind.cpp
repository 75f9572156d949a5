#include "core/kind.h"

#include "core/shapes/motion_model.h"

#include <algorithm>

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

std::size_t Kind::index() const
{
    return static_cast<std::size_t>(std::ranges::find(kinds(), this) - kinds().begin());
}

const Kind& kindOf(const Shape& shape)
{
    return *kinds().at(shape.index());
}

bool Kind::isTracked(const Params& params) const
{
    return params.track && motionModel(params, {});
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
