#pragma once

#include "core/shape.h"

namespace houghscope {

/// A shape in coordinates that are all pixels, so that one filter tracks every kind.
struct Pose {
    Point place;
    double radius = 0;
};

/// How the shapes of one kind are compared from frame to frame.
class MotionModel {
public:
    virtual ~MotionModel() = default;

    /// Where a shape has several poses, the one closest to `near`.
    virtual Pose pose(const Shape& shape, const Pose& near) const = 0;
    virtual void moveTo(const Pose& pose, Shape& shape) const = 0;
    /// The same for all of a shape's poses, and changing no faster than its place.
    virtual double sortKey(const Pose& pose) const = 0;
    /// How far its place and its radius may be from their prediction.
    virtual double tolerance(const Pose& pose) const = 0;
    virtual double radiusTolerance(const Pose& pose) const = 0;
    /// Whether the place is a point of the picture.
    virtual bool leavesTrail() const = 0;
    /// Whether the shape is all of a thing, which may bounce or be struck. Parts of outlines come and go instead.
    virtual bool isWholeObject() const { return false; }
    /// Whether only a thing's outermost rim is reported, so that an inner one shows when that is missed.
    virtual bool hidesInnerRims() const { return false; }
};

} // namespace houghscope
