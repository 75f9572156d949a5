#pragma once

#include "core/geometry.h"

#include <QPointF>
#include <QString>

#include <string_view>

namespace houghscope {

inline QPointF toQt(Point point)
{
    return {point.x, point.y};
}

inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

} // namespace houghscope
