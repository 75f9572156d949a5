#pragma once

#include "core/frame.h"
#include "core/params.h"

#include <string>
#include <vector>

namespace houghscope {

/// rho = x cos(theta) + y sin(theta), with theta from 0 up to 180 degrees.
struct Line {
    double rho = 0;
    double thetaDeg = 0;
    int votes = 0; ///< A raw line's accumulator cell; for a refined line, the length that edges support.

    bool operator==(const Line&) const = default;
};

struct Segment {
    Point from;
    Point to;

    bool operator==(const Segment&) const = default;
};

struct Circle {
    Point centre;
    double radius = 0;
    double score = 0;       ///< The share of the whole outline with an edge nearby that faces the right way.
    double residual = 0;    ///< Root mean square distance of those edges from the circle, in pixels.
    double radiusError = 0; ///< The radius's standard error, in pixels.

    bool operator==(const Circle&) const = default;
};

struct StageTime {
    std::string stage;
    double milliseconds = 0;
};

/// Lists are strongest first.
struct Result {
    Frame frame;
    Params params;
    Params resolved; ///< `params` with the value that each `auto` chose. One that was not needed stays `auto`.

    std::vector<Line> lines;
    std::vector<Segment> segments;
    std::vector<Circle> circles;
    std::vector<std::string> warnings;

    double milliseconds = 0;           ///< How long Pipeline::run took.
    std::vector<StageTime> stageTimes; ///< Device time of the stages that ran, if the pipeline is timing them.
};

} // namespace houghscope
