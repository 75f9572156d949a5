#include "app/cli/arguments.h"
#include "app/cli/batch_reader.h"
#include "app/cli/camera_reader.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/input_hints.h"
#include "app/io/stop_signals.h"
#include "core/frame_reader.h"

#include <sys/socket.h>
#include <unistd.h>

namespace houghscope {
namespace {

/// A FrameReader asks for each of a camera's frames with a byte. False once it has gone; a plain pipe cannot ask.
bool awaitRequest()
{
    char request = 0;
    return recv(STDOUT_FILENO, &request, 1, 0) != 0;
}

} // namespace

int runFrames(const Arguments& arguments)
{
    const DetectOptions options = detectOptions(arguments);
    if (outputIsTerminal())
        throw ParamError("frames writes pixels, for the libraries to read; houghscope detect prints the shapes");
    if (options.camera) {
        deferStopSignals(); // The camera's controls are to be put back.
        CameraReader camera(*options.camera, options.reconnectSeconds, allocatePixels);
        std::optional<Frame> frame;
        for (std::int64_t count = 0; count < options.maxFrames && awaitRequest() && (frame = camera.next()); ++count)
            writeFrame(*frame, print);
        return exitDone;
    }
    QStringList files;
    for (const QString& input : options.inputs)
        files << filesOf(input);
    BatchReader reader(files, options.maxFrames, allocatePixels);
    int status = exitDone;
    while (const std::optional<BatchItem> item = reader.next()) {
        if (item->error.empty()) {
            writeFrame(item->frame, print);
        } else {
            complain(item->error);
            status = exitFailedFile;
        }
    }
    return status;
}

} // namespace houghscope
