#include "app/cli/syntax.h"

#include "core/kind_tuning.h"
#include "core/text.h"
#include "core/views.h"

#include <algorithm>
#include <array>

namespace houghscope {
namespace {

std::vector<FlagSpec> drawingFlags()
{
    std::vector<FlagSpec> flags;
    for (const Kind* kind : drawnKinds()) {
        const Drawing& drawing = kind->tuning().drawing();
        flags.push_back({drawing.name, drawing.syntax, drawing.help});
    }
    return flags;
}

/// `inspect` follows `detect`, and takes all of its flags.
std::vector<CommandSpec> withInspect(std::vector<CommandSpec> table)
{
    const auto detect = std::ranges::find(table, "detect", &CommandSpec::name);
    CommandSpec inspect{"inspect", detect->inputs,
                        "Locates a part in each picture or frame, and checks it against a plan.", detect->flags};
    inspect.flags.insert(inspect.flags.begin(),
                         {"plan", "FILE", "The parameters, features and checks. Flags override its parameters."});
    inspect.flags.insert(inspect.flags.begin() + 1,
                         {"per-part", "",
                          "Prints one result for each part that a video or a camera sees go by, in "
                          "place of one for each frame."});
    std::ranges::find(inspect.flags, "format", &FlagSpec::name)->help =
        "A JSON object for each frame, or a row for each check. The default is jsonl, unless the output's name ends in "
        ".csv.";
    table.insert(detect + 1, std::move(inspect));
    return table;
}

} // namespace

std::span<const CommandSpec> commandTable()
{
    static const FlagSpec camera{
        "camera", "ID",
        "Reads a camera: 0 for /dev/video0, a path, part of a name, an rtsp:// or http:// address, or env:NAME for the "
        "address in that variable. HOUGHSCOPE_CAMERA_PASSWORD gives the password that an address leaves out."};
    static const FlagSpec cameraMode{"camera-mode", "MODE",
                                     "Size, rate and format, such as 1280x720@30:mjpeg, or any of the three."};
    static const FlagSpec mirror{"mirror", "", "Mirrors the camera."};
    static const FlagSpec reconnect{
        "reconnect", "SECONDS",
        "How long to wait for a network camera that was lost. The default is 120; inf is for ever."};
    static const FlagSpec frames{"frames", "N", "Stops after N frames of each video or camera."};
    static const FlagSpec cameraLock{
        "camera-lock", "",
        "Lets the camera settle for 2 s, then holds its exposure, focus and white balance until the end."};
    static const FlagSpec cameraControl{
        "camera-control", "NAME=N",
        "Sets one of the controls that `houghscope devices` lists, until the end. May be repeated."};
    static const FlagSpec overwrite{"overwrite", "",
                                    "Lets an output replace a file that is not an unchanged earlier output."};
    static const std::string stages = joined(stageNames(), "|");
    static const std::vector<CommandSpec> table = withInspect({
        {"",
         "[INPUT]",
         "Opens the window on a picture, a video, a folder, saved work or the built-in scene.",
         {camera,
          cameraLock,
          cameraControl,
          {"view", stages, "The stage to show."},
          {"plan", "FILE", "Inspects each picture or frame against this plan."},
          {"screenshot", "FILE", "Saves the whole window once the first result is drawn, then exits."},
          overwrite,
          {"present", "auto|shared|copy|raster",
           "How the picture reaches the screen: a shared texture, a copied one, or without OpenGL."}}},
        {"detect",
         "INPUT...",
         "Prints the shapes in pictures, videos, folders, standard input (-) or a camera's frames.",
         {camera,
          cameraMode,
          cameraLock,
          cameraControl,
          mirror,
          reconnect,
          frames,
          {"format", "jsonl|csv",
           "A JSON object for each frame, or a row for each shape. The default is jsonl, "
           "unless the output's name ends in .csv."},
          {"output", "FILE", "Writes there instead of to standard output."},
          {"overlay", "PATH",
           "Saves the annotated picture (.png, .svg) or video (.mp4, .mov, .mkv), or one for each input if PATH is a "
           "folder. {name} and {frame} stand for the input's name and the frame's number."},
          {"report", "FILE.html",
           "Saves one self-contained page with the annotated pictures, counts, sizes, checks and parameters."},
          {"rois", "FILE.zip", "Saves the shapes for ImageJ's ROI Manager. Of several frames, each is a slice."},
          {"dump", "STAGE=FILE",
           "Saves gray, equalized, blurred, gradient, edges, line-votes, circle-votes, ellipse-votes, arc-pieces or "
           "template-votes as .png or .pgm. As .png it also saves rectified, the picture after lens and plane, and "
           "levelled, the picture with its tilt undone. May be repeated, and takes {name} and {frame}."},
          overwrite}},
        {"tune",
         "INPUT...",
         "Finds the parameters that best give the shapes in NAME.csv beside each picture, and no others.",
         {{"output", "PRESET", "Where to save them."}, overwrite}},
        {"explain", "INPUT", "Says which stage and parameter lose a shape, and which change finds it.", drawingFlags()},
        {"code",
         "INPUT",
         "Prints a program with these parameters: one that uses Houghscope's library and gives the same shapes, or one "
         "that uses OpenCV alone and gives the same edges and raw lines.",
         {{"language", "python|cpp", "The default is python."},
          {"library", "opencv|houghscope", "The default is opencv."},
          camera}},
        {"frames",
         "INPUT...",
         "Decodes what detect would, for the read() of the Python module and the FrameReader of the C++ library.",
         {camera, cameraMode, cameraLock, cameraControl, mirror, reconnect, frames},
         false},
        {"devices", "", "Lists the OpenCL devices and the cameras.", {}, false},
    });
    return table;
}

std::span<const FlagSpec> commonFlags()
{
    static constexpr std::array<FlagSpec, 5> flags{{
        {"preset", "FILE",
         "Starts from a saved preset, or from coins, lanes, documents or circuit-boards. Flags override it."},
        {"device", "DEVICE", "The OpenCL device: its number in `houghscope devices`, gpu, cpu or part of its name."},
        {"kernel-shape", "auto|gpu|cpu", "Forces the kernels made for GPUs or those made for CPUs."},
        {"help", "", "Prints this help."},
        {"version", "", "Prints the version."},
    }};
    return flags;
}

} // namespace houghscope
