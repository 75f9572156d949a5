#pragma once

#include "core/analyzer.h"
#include "core/example.h"

#include <span>

namespace houghscope {

/// Each candidate with its rank as its identity.
std::vector<Detection> untracked(std::span<const Candidate> candidates);

/// Applies the corrections to a result's detections, numbers those that are left and gives them real sizes.
Analysis finished(Result result, std::vector<Detection> detections, const Corrections& corrections = {});

/// The detection of this very shape or, failing that, the first that is nearly the same; null if there is none.
const Detection* findShape(std::span<const Detection> detections, const Shape& shape, Size frame);

/// What has become of an earlier detection: by its identity if it is tracked, and otherwise as findShape().
const Detection* followed(const Detection& earlier, const Analysis& analysis);

/// How well a click picks the shape, the best lowest: outlines within `tolerance` by their distance, then shapes
/// around the point by their size. Infinite for a miss.
double pickCost(const Shape& shape, Point point, double tolerance);

/// Moves the removed detections aside, and puts the added shapes after the others of their kind.
void applyCorrections(Analysis& analysis, const Corrections& corrections);

bool isOn(const Addition& addition, const Frame& frame);

/// Whether one of the detections is this shape already.
bool isAmong(const Addition& addition, std::span<const Detection> detections, Size frame);

/// The shape that a drawing stands for, as yet on no frame.
Addition additionOf(const Example& example);

/// The nearest centre or crossing of the detected shapes within `tolerance`, or failing that the nearest end.
std::optional<Point> snap(Point point, double tolerance, const Analysis& analysis);

/// Where two detections cross within the picture.
std::vector<Point> crossingsOf(const Detection& one, const Detection& other, const Result& result);

/// The corners of the quadrilateral that four lines enclose, whatever their order. Throws ParamError.
std::vector<Point> cornersBetween(const std::vector<Segment>& lines);

/// Marks for a rectangle's corners, given in any order. The origin is the corner at the top left, and the width is
/// along the side that runs clockwise from there.
std::vector<PlaneMark> rectangleMarks(std::vector<Point> corners, double width, double height);

} // namespace houghscope
