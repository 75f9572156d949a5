#include "core/tuning/explain.h"
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/first_frame.h"
#include "app/io/command_text.h"
#include "app/io/decoders.h"
#include "core/formats/param_rows.h"
#include "core/tuning/wording.h"

namespace houghscope {
namespace {

std::vector<double> numbersOf(const Arguments& arguments, const std::string& flag, std::string_view syntax)
{
    constexpr ParamRange coordinates{-1e6, 1e6};
    const std::string text = arguments.value(flag).toStdString();
    std::vector<double> numbers;
    try {
        for (const std::string_view part : split(text, ','))
            numbers.push_back(rows::parseInRange(part, coordinates, false));
    } catch (const ParamError& error) {
        throw ParamError(flag + ": " + error.what());
    }
    if (numbers.size() != split(syntax, ',').size())
        throw ParamError(flag + ": '" + text + "' is not " + std::string(syntax));
    return numbers;
}

Example missedShape(const Arguments& arguments, const FindParams& find)
{
    if (arguments.values("circle").size() + arguments.values("line").size() != 1)
        throw ParamError("explain takes one shape: --circle X,Y,R or --line X1,Y1,X2,Y2");
    if (arguments.has("circle")) {
        const std::vector<double> n = numbersOf(arguments, "circle", "X,Y,R");
        return Circle{{n[0], n[1]}, n[2]};
    }
    const std::vector<double> n = numbersOf(arguments, "line", "X1,Y1,X2,Y2");
    return straightExample({n[0], n[1]}, {n[2], n[3]}, find);
}

std::string reportOf(const Explanation& answer)
{
    std::string text = joined(sentencesOf(answer), "\n") + "\n";
    if (answer.verdict == Explanation::Verdict::Curable)
        text += "Change: " + flagsText(answer.changes).toStdString() + "\nIt is then found as " + answer.detection +
                ". " + countSentence(answer) + "\n";
    return text;
}

} // namespace

int runExplain(const Arguments& arguments)
{
    const Params params = arguments.params();
    const Example missed = missedShape(arguments, params.find);
    const QString input = arguments.onlyInput();
    const Frame frame = firstFrame(input);

    Pipeline pipeline{Device(arguments.deviceOptions())};
    print(reportOf(namingLimits(input, [&] { return explain(pipeline, frame, params, missed); })));
    return exitDone;
}

} // namespace houghscope
