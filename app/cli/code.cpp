#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/detect_options.h"
#include "app/cli/first_frame.h"
#include "app/io/command_text.h"
#include "app/io/decoders.h"
#include "app/io/opencv_code.h"
#include "core/pipeline.h"

namespace houghscope {

int runCode(const Arguments& arguments)
{
    const auto language = static_cast<Language>(arguments.choice("language"));
    const Params params = arguments.params();
    if (const bool usesOpenCv = arguments.choice("library") == 0; !usesOpenCv) {
        const DetectOptions options = detectOptions(arguments);
        const QStringList input = options.camera ? inputWords(*options.camera) : inputWords(arguments.onlyInput());
        print(libraryCode(language, input, params).toStdString());
        return exitDone;
    }
    if (arguments.has("camera"))
        throw ParamError("camera: the OpenCV program is made for one frame; give a picture, or --library houghscope");
    const QString input = arguments.onlyInput();
    const Frame frame = firstFrame(input);

    Pipeline pipeline{Device(arguments.deviceOptions())};
    const Result result = namingLimits(input, [&] { return pipeline.run(frame, params); });
    print(openCvCode(language, result).toStdString());
    return exitDone;
}

} // namespace houghscope
