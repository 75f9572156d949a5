#pragma once

#include "core/curve.h"
#include "core/kind.h"
#include "core/params.h"
#include "core/stage_view.h"

#include <array>
#include <span>
#include <string>

namespace houghscope {

/// An accumulator as it is being shown.
struct VoteView {
    StageView view;
    Size cells;
    Size frame;
    const Params& resolved;
};

struct VoteAxis {
    std::string_view name;
    std::string_view unit; ///< As it follows a number.
    double first = 0;
    double step = 1;
    bool isTheta = false; ///< Whether the parameter `angles` picks ranges of it.

    double at(double cell) const { return first + cell * step; }
    double cellOf(double value) const { return (value - first) / step; }
};

/// How a kind's accumulator and the picture answer each other. Its points are in cells.
class VoteSpace {
public:
    virtual ~VoteSpace() = default;

    /// As on the command line, and in the window.
    virtual std::string_view key() const = 0;
    virtual std::string_view label() const = 0;
    /// Whether its cells are the frame's pixels.
    virtual bool coversFrame() const = 0;
    /// Whether single edge pixels vote in it, along curves that cross at the shapes.
    virtual bool hasLoci() const { return false; }
    /// Whether it takes StageView::radius.
    virtual bool hasRadius() const { return false; }
    virtual std::string caption(const StageView& view) const = 0;
    /// Across, then down.
    virtual std::array<VoteAxis, 2> axes(const VoteView& votes) const = 0;

    /// Where a shape of its kind peaks, if it does in this view.
    virtual std::optional<Point> peakOf(const Shape& shape, const VoteView& votes) const = 0;
    /// The shape that a cell stands for. `edges` are given only if it covers the frame.
    virtual Shape shapeAt(Point cell, const VoteView& votes, std::span<const EdgePoint> edges) const = 0;
    /// The cells of all the shapes through an edge pixel.
    virtual std::vector<Curve> locusOf(const EdgePoint& /*voter*/, const VoteView& /*votes*/) const { return {}; }
    /// Where it does vote. One with a zero normal has no direction to go by.
    virtual std::vector<Curve> votesOf(const EdgePoint& voter, const VoteView& votes) const = 0;
};

struct StageSpec {
    Stage stage = Stage::Source;
    std::string_view key;
    std::string_view label;
    const Kind* kind = nullptr; ///< Whose accumulator it is.
};

/// In the order of Stage: the stages up to the edges, then the accumulator of each kind that has one.
std::span<const StageSpec> stageTable();
std::vector<std::string_view> stageNames();
const StageSpec& stageSpec(Stage stage);

/// Throws for a kind without one.
Stage voteStage(const Kind& kind);
/// Null for a stage that is no accumulator.
const VoteSpace* voteSpaceOf(Stage stage);
bool isVotes(Stage stage);
bool coversFrame(Stage stage);

/// Whether the stage can be shown at each level of the pyramid.
constexpr bool hasLevels(Stage stage)
{
    return stage == Stage::Blurred || stage == Stage::Gradient || stage == Stage::Edges;
}

/// Where the loci of some edge pixels meet.
struct Crossing {
    Point cell;
    Shape shape;
    int voters = 0; ///< How many lie on the shape.
};

/// The cell whose shape passes closest to the most voters, each within `tolerance` pixels. Empty if none has a locus.
std::optional<Crossing> bestCrossing(const VoteSpace& space, const VoteView& votes, std::span<const EdgePoint> voters,
                                     double tolerance);

} // namespace houghscope
