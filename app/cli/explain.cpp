#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/first_frame.h"
#include "app/io/command_text.h"
#include "app/io/decoders.h"
#include "core/kind_tuning.h"
#include "core/param_table.h"
#include "core/text.h"
#include "core/tuning.h"

namespace houghscope {
namespace {

std::vector<double> numbersOf(const Arguments& arguments, const std::string& flag, std::string_view syntax)
{
    constexpr ParamRange coordinates{-1e6, 1e6};
    const std::string text = arguments.value(flag).toStdString();
    std::vector<double> numbers;
    try {
        for (const std::string_view part : split(text, ','))
            numbers.push_back(parseInRange(part, coordinates, false));
    } catch (const ParamError& error) {
        throw ParamError(flag + ": " + error.what());
    }
    if (numbers.size() != split(syntax, ',').size())
        throw ParamError(flag + ": '" + text + "' is not " + std::string(syntax));
    return numbers;
}

Example missedShape(const Arguments& arguments, const Params& params)
{
    std::vector<std::string> flags;
    std::vector<const Kind*> given;
    for (const Kind* kind : drawnKinds()) {
        const Drawing& drawing = kind->tuning().drawing();
        flags.push_back("--" + std::string(drawing.name) + " " + std::string(drawing.syntax));
        given.insert(given.end(), arguments.values(std::string(drawing.name)).size(), kind);
    }
    if (given.size() != 1)
        throw ParamError("explain takes one shape: " + joined(flags, " or "));
    const Drawing& drawing = given.front()->tuning().drawing();
    return exampleOf(given.front()->make(numbersOf(arguments, std::string(drawing.name), drawing.syntax)), params);
}

std::string reportOf(const Explanation& answer)
{
    std::string text = joined(sentencesOf(answer), "\n") + "\n";
    if (answer.verdict == Explanation::Verdict::Fixable)
        text += "Change: " + flagsText(answer.changes).toStdString() + "\nIt is then found as " + answer.detection +
                ". " + countSentence(answer) + "\n";
    return text;
}

} // namespace

int runExplain(const Arguments& arguments)
{
    const Params params = arguments.params();
    const Example missed = missedShape(arguments, params);
    const QString input = arguments.onlyInput();
    const Frame frame = firstFrame(input);

    Pipeline pipeline{Device(arguments.deviceOptions())};
    print(reportOf(namingLimits(input, [&] { return explain(pipeline, frame, params, missed); })));
    return exitDone;
}

} // namespace houghscope
