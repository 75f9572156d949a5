// Runs every kernel on a small picture, in the shape that the argument names, for Oclgrind to watch.
#include "tests/support/pictures.h"
#include "tests/support/scene.h"

#include <opencv2/imgproc.hpp>

#include <iostream>

using namespace houghscope;
using namespace houghscope::test;

int main(int argc, char** argv)
try {
    DeviceOptions options;
    options.shape = argc > 1 && std::string_view(argv[1]) == "cpu" ? KernelShape::Cpu : KernelShape::Gpu;
    Pipeline pipeline{Device(options)};

    // More than one tile each way, with weak edges across the seams and shapes that touch the borders.
    Scene scene({71, 37}, 60, 1);
    scene.halfPlane(lineThrough({8, 18}, 12), 78);
    scene.disc({52, 24}, 14, 200);
    scene.addNoise(3);
    cv::Mat colour;
    cv::cvtColor(scene.picture(), colour, cv::COLOR_GRAY2BGR);

    const Result result =
        pipeline.run(toFrame(colour), paramsFrom("--find lines,segments,circles --theta-step 15 --line-votes 20"));
    pipeline.distributions();
    for (const StageView& view :
         {StageView{}, {Stage::Gradient, 1, {}}, {Stage::CircleVotes, 0, {}}, {Stage::CircleVotes, 0, 14}})
        pipeline.render(view, Size{20, 11});

    const Frame part = toFrame(scene.picture()(cv::Rect(36, 10, 21, 19)));
    for (const char* flags :
         {"--find lines --line-refine off --theta-step 30 --equalize global --aperture 7 --blur 9",
          "--find circles --circle-method classic --radius-max 4 --edges input --exclude rect:3,3,40,40",
          "--find lines --theta-step 90 --equalize clahe --clahe-tiles 2 --canny-low 9 --canny-high 90"})
        pipeline.run(part, paramsFrom(flags));
    pipeline.dump({Stage::Equalized, 0, {}});

    std::cout << result.lines.size() << " lines, " << result.segments.size() << " segments, " << result.circles.size()
              << " circles\n";
    return result.lines.empty() || result.segments.empty() || result.circles.empty() ? 1 : 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
