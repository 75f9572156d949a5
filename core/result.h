#pragma once

#include "core/frame.h"
#include "core/params.h"

#include <string>
#include <string_view>
#include <vector>

namespace houghscope {

/// Why a candidate is not among the results: a figure of its own is on the wrong side of a parameter's limit.
struct Rejection {
    std::string_view key;    ///< The parameter.
    std::string_view figure; ///< What was measured, such as "score"; empty where the parameter is no number.
    double value = 0;
    double limit = 0;

    bool operator==(const Rejection&) const = default;
};

/// Rejection::figure of a candidate that would have been sure enough on its own.
inline constexpr std::string_view unclaimedSignificance = "significance beside surer shapes";

/// A fitted shape, and the verdict on it.
struct Candidate {
    Shape shape;
    double significance = 0;                      ///< How sure it is; see the parameter of that name.
    std::optional<Segment> extent = std::nullopt; ///< For a refined line, the ends of its support.
    std::optional<Rejection> rejection = std::nullopt;

    bool operator==(const Candidate&) const = default;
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

    std::vector<std::string> warnings;

    double milliseconds = 0;           ///< How long Pipeline::run took.
    std::vector<StageTime> stageTimes; ///< Device time of the stages that ran, if the pipeline is timing them.
    std::vector<Candidate> kept;       ///< The shapes of all kinds, in the order of Shape.
    std::vector<Candidate> rejected;   ///< In the same order.

    /// Those of one kind that were kept.
    template <typename Geometry>
    std::vector<Geometry> shapes() const
    {
        std::vector<Geometry> own;
        for (const Candidate& candidate : kept) {
            if (const auto* shape = std::get_if<Geometry>(&candidate.shape))
                own.push_back(*shape);
        }
        return own;
    }
};

} // namespace houghscope
