#include "core/shapes/template/kind.h"

#include "core/calibration.h"
#include "core/error.h"
#include "core/shapes/motion_model.h"
#include "kernels/template/shared.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace houghscope {
namespace {

Circle boundsOf(const Shape& shape)
{
    return {std::get<Match>(shape).centre, std::get<Match>(shape).radius};
}

/// Only its place is smoothed: the angle of a symmetric part may jump.
class MatchMotion final : public MotionModel {
public:
    Pose pose(const Shape& shape, const Pose& /*near*/) const override
    {
        return {std::get<Match>(shape).centre, std::get<Match>(shape).radius};
    }
    void moveTo(const Pose& pose, Shape& shape) const override { std::get<Match>(shape).centre = pose.place; }
    double sortKey(const Pose& pose) const override { return pose.place.x; }
    double tolerance(const Pose& pose) const override { return std::max(16.0, pose.radius); }
    double radiusTolerance(const Pose& pose) const override { return std::max(1.5, 0.06 * pose.radius); }
    bool leavesTrail() const override { return true; }
    bool isWholeObject() const override { return true; }
};

bool hasEntry(const Match& match, std::size_t entries)
{
    return match.model >= 0 && std::cmp_less(match.model, entries);
}

} // namespace

const Kind& kindOf(const Match& /*match*/)
{
    static const TemplateKind kind;
    return kind;
}

double angleOf(Point direction)
{
    const double angle = std::fmod(toDegrees(std::atan2(direction.y, direction.x)) + 360, 360);
    // Saving must not round it up to 360.
    return angle < 359.9995 ? angle : 0;
}

std::string templateName(const Match& match, const Params& params)
{
    const std::vector<Template>& templates = params.of<Match>().templates;
    return hasEntry(match, templates.size()) ? templates[match.model].name : "";
}

const LearntOutline* learntOutlineOf(const Match& match, const Params& resolved)
{
    const auto& outlines = resolved.of<Match>().outlines;
    return hasEntry(match, outlines.size()) ? outlines[match.model].get() : nullptr;
}

std::vector<EdgeChain> chainsOf(const Match& match, const Params& resolved, Size frame)
{
    const LearntOutline* learnt = learntOutlineOf(match, resolved);
    if (learnt == nullptr)
        return {};
    // It was matched in the plane, if there is one.
    const Homography toSearched = searchingWarp(resolved, frame).fromPicture;
    const auto searched = std::get<Match>(kindOf(match).mapped(match, toSearched));
    const Homography place =
        toSearched.inverse() * Homography::similarity(searched.scale, searched.angleDeg, searched.centre);
    std::vector<EdgeChain> chains = learnt->chains;
    for (EdgeChain& chain : chains) {
        for (EdgePoint& point : chain)
            point = projected(point, place);
    }
    return chains;
}

TemplateKind::TemplateKind()
    : Kind({
          .name = "template",
          .plural = "templates",
          .title = "Templates",
          .colour = 0xf2e846,
          .geometry = {{"x", "x", "The middle of the template's picture", 1, 3,
                        member<Match, &Match::centre, &Point::x>},
                       {"y", "y", "The middle of the template's picture", 1, 3,
                        member<Match, &Match::centre, &Point::y>},
                       {"angle_deg", "Angle °", "How far it is turned, from +x towards +y", 1, 3,
                        member<Match, &Match::angleDeg>},
                       {"scale", "Scale", "Its size over the template's", 2, 4, member<Match, &Match::scale>},
                       {"r", "", "The radius of a circle that holds it", 1, 3, member<Match, &Match::radius>}},
          .quality = {{"score", "Score", "The share of the outline that has an edge", 2, 3,
                       member<Match, &Match::score>}},
          .size = {"length", "Length", ""},
          .maxTurn = TEMPLATE_MAX_TURN,

          .findKey = "Shift+T",
      })
{
}

Shape TemplateKind::make(std::span<const double> values) const
{
    if (std::min(values[3], values[4]) < 0.001) // Saving would round it to 0.
        throw ParamError("scale and r must be at least 0.001");
    return Match{{values[0], values[1]}, values[2], values[3], values[4], 0, 2 * values[4]};
}

std::optional<Curve> TemplateKind::outline(const Shape& shape, Size frame) const
{
    return kindOf(Circle()).outline(boundsOf(shape), frame);
}

Proximity TemplateKind::proximity(const Shape& shape, Point point) const
{
    return kindOf(Circle()).proximity(boundsOf(shape), point);
}

bool TemplateKind::encloses(const Shape& shape, Point point) const
{
    return kindOf(Circle()).encloses(boundsOf(shape), point);
}

bool TemplateKind::isSame(const Shape& a, const Shape& b, Size frame) const
{
    return kindOf(Circle()).isSame(boundsOf(a), boundsOf(b), frame);
}

double TemplateKind::sizeOf(const Shape& shape, const Scale& scale) const
{
    return std::get<Match>(shape).length * scale.pixelSize(std::get<Match>(shape).centre);
}

Shape TemplateKind::mapped(const Shape& shape, const Homography& map) const
{
    Match match = std::get<Match>(shape);
    const double scale = map.scaleAt(match.centre);
    match.angleDeg = angleOf(map.step(match.centre, unitVector(match.angleDeg)));
    match.centre = map(match.centre);
    match.scale *= scale;
    match.radius *= scale;
    match.length *= scale;
    return match;
}

std::unique_ptr<MotionModel> TemplateKind::motionModel(const Params& /*params*/, Size /*frame*/) const
{
    return std::make_unique<MatchMotion>();
}

} // namespace houghscope
