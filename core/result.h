#pragma once

#include "core/frame.h"
#include "core/params.h"

#include <string>
#include <vector>

namespace houghscope {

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
    std::vector<Shape> shapes;         ///< The lists of all kinds as one, in the order of Shape.
};

} // namespace houghscope
