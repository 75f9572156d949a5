#pragma once

#include "core/curve.h"
#include "core/result.h"

#include <array>
#include <memory>
#include <span>
#include <string_view>

namespace houghscope {

class EdgeFinder;
class Finder;
class KindTuning;
class MotionModel;
class VoteSpace;
struct ParamSpec;

/// One number of a shape.
struct Field {
    std::string_view key;   ///< In JSON, CSV and labels.
    std::string_view title; ///< In the window's table, which leaves out a field without one.
    std::string_view help;
    int shownDecimals = 1;
    int savedDecimals = 3;
    double (*read)(const Shape&) = nullptr;
};

/// What Kind::size() gives.
struct SizeName {
    std::string_view key; ///< Of the size in real units. Empty if the size is an angle, which no scale changes.
    std::string_view title;
    std::string_view symbol;
};

/// Where a point lies from an outline.
struct Proximity {
    double distance = 0;
    Point normal; ///< The outline's, where it is nearest.
};

struct Declaration {
    std::string_view name;    ///< "circle"
    std::string_view plural;  ///< "circles", as `find` and the results have it.
    std::string_view title;   ///< "Circles", which also names its group of parameters.
    std::uint32_t colour = 0; ///< As 0xRRGGBB; colour-blind eyes must tell it from the other kinds'.
    std::vector<Field> geometry;
    std::vector<Field> quality;
    SizeName size;
    /// The sine of the largest angle between the outline's normal and that of an edge that supports it.
    double maxTurn = 0;
    double strokeWidth = 0; ///< What `auto` means for it.
    bool isUnbounded = false;

    /// The name of a kind that is a special case of this one. A moving shape may turn from one into the other.
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    std::string_view generalises = {};
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    std::string_view findKey = {}; ///< Switches it in the window; empty for the first letter of its title.
};

/// Outlines this many pixels apart are the same one.
inline constexpr double sameOutline = 2;

/// All that the rest of the program knows about a kind of shape. Every Shape that it is given is of its own kind.
class Kind : public Declaration {
public:
    explicit Kind(Declaration declaration)
        : Declaration(std::move(declaration))
    {
    }
    Kind(const Kind&) = delete;
    Kind& operator=(const Kind&) = delete;
    virtual ~Kind() = default;

    /// Its place among Shape's alternatives.
    std::size_t index() const;

    /// Its rows of the parameter table.
    virtual std::vector<ParamSpec> parameters() const = 0;
    /// Throws ParamError for a contradiction that no single row shows.
    virtual void validate(const Params& /*params*/) const {}
    bool isSought(const Params& params) const { return params.soughtKinds()[index()]; }
    bool isTracked(const Params& params) const;

    /// From the values of `geometry`. Throws ParamError.
    virtual Shape make(std::span<const double> values) const = 0;
    /// Empty for an unbounded shape that misses the frame.
    virtual std::optional<Curve> outline(const Shape& shape, Size frame) const = 0;
    /// For a kind with ends: the shape after they have moved to those of `outline`.
    virtual Shape withOutline(const Shape& shape, const Curve& /*outline*/) const { return shape; }
    virtual Proximity proximity(const Shape& shape, Point point) const = 0;
    virtual bool encloses(const Shape& /*shape*/, Point /*point*/) const { return false; }
    /// How far its own edges stray from the outline.
    virtual double roughness(const Shape& /*shape*/) const { return 0; }
    /// Whether two detections, from runs with different parameters, are the same thing in the picture.
    virtual bool isSame(const Shape& a, const Shape& b, Size frame) const = 0;
    virtual double sizeOf(const Shape& shape, const Scale& scale) const = 0;
    /// The shape of this kind that stands for it in another plane. The inverse map gives it back exactly.
    virtual Shape mapped(const Shape& shape, const Homography& map) const = 0;

    virtual std::unique_ptr<Finder> makeFinder(EdgeFinder& edges) const = 0;
    /// Null if it is not tracked.
    virtual std::unique_ptr<MotionModel> motionModel(const Params& params, Size frame) const = 0;
    /// Null if it has no accumulator to show.
    virtual const VoteSpace* voteSpace() const = 0;
    virtual const KindTuning& tuning() const = 0;
};

/// In the order of Shape.
const std::array<const Kind*, kindCount>& kinds();
const Kind& kindOf(const Shape& shape);

inline std::size_t kindIndexOf(const Candidate& candidate)
{
    return candidate.shape.index();
}

/// From the point to the shape's outline.
double distance(const Shape& shape, Point point);
/// As Kind::isSame(), for shapes of any kinds.
bool isSameShape(const Shape& a, const Shape& b, Size frame);

/// Reads a member for a Field, or with two the member of a member.
template <typename Geometry, auto... Members>
double member(const Shape& shape)
{
    return (std::get<Geometry>(shape).*....*Members);
}

} // namespace houghscope
