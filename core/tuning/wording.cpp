#include "core/param_table.h"
#include "core/tuning.h"

#include <cmath>

namespace houghscope {

std::vector<std::string> sentencesOf(const Explanation& answer)
{
    std::vector<std::string> sentences;
    sentences.reserve(answer.causes.size() + 2);
    for (const Cause& cause : answer.causes)
        sentences.push_back("Lost in the " + std::string(cause.stage) + " stage: " + cause.reason + ".");
    if (!answer.gaps.sentence.empty())
        sentences.push_back(answer.gaps.sentence);
    if (answer.verdict == Explanation::Verdict::Found)
        sentences.push_back("Not missed: it is found as " + answer.detection + ".");
    if (answer.verdict == Explanation::Verdict::OutOfReach)
        sentences.emplace_back(
            "No change that was tried finds it. Check that the shape lies on the outline, or add it by hand.");
    return sentences;
}

std::string rejectionText(const Rejection& rejection, const Params& resolved)
{
    const std::string setting = std::string(rejection.key) + " " + paramSpec(rejection.key).get(resolved);
    if (rejection.figure.empty())
        return "left out by " + setting;
    const std::string side = rejection.value > rejection.limit ? " is above " : " is below ";
    return std::string(rejection.figure) + " " + rounded(rejection.value, std::abs(rejection.value) < 1 ? 2 : 1) +
           side + setting;
}

std::string countSentence(const Explanation& answer)
{
    return "The count goes from " + std::to_string(answer.countBefore) + " to " + std::to_string(answer.countAfter) +
           ".";
}

std::string countsText(const MatchCounts& counts)
{
    return std::to_string(counts.hits) + " of " + std::to_string(counts.wanted) + " wanted, " +
           std::to_string(counts.falseAlarms) + " unwanted";
}

} // namespace houghscope
