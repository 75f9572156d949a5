#pragma once

#include "ui/present/picture.h"

class QWidget;

namespace houghscope {

/// The widget that shows pictures. Overlays go on a transparent widget above it, the same for every kind of surface.
class Surface {
public:
    virtual ~Surface() = default;

    virtual QWidget& widget() = 0;
    virtual void place(std::vector<Placement> placements) = 0;
};

/// For pictures in textures.
std::unique_ptr<Surface> makeGlSurface(QWidget& parent);

/// For pictures in host memory.
std::unique_ptr<Surface> makeRasterSurface(QWidget& parent);

} // namespace houghscope
