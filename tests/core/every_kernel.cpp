// every_kernel cpu|gpu [CACHE_FOLDER] runs every kernel on small pictures, for Oclgrind to watch or to fill the cache.
#include "core/picture_view.h"
#include "core/views.h"
#include "kernels/common/shared.h"
#include "tests/support/keys.h"
#include "tests/support/pictures.h"
#include "tests/support/scene.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <iostream>

using namespace houghscope;
using namespace houghscope::test;

namespace {

bool crossesTile(const Result& result, double Point::* axis)
{
    return std::ranges::any_of(result.shapes<Segment>(), [axis](const Segment& segment) {
        const auto [first, last] = std::minmax(segment.from.*axis, segment.to.*axis);
        return first < gpu::ChainTile - 8 && last > gpu::ChainTile + 8;
    });
}

} // namespace

int main(int argc, char** argv)
try {
    // Not deviceFor(), whose devices last until after Oclgrind has shut down.
    DeviceOptions options;
    options.variant = argc > 1 && std::string_view(argv[1]) == "cpu" ? KernelVariant::Cpu : KernelVariant::Gpu;
    if (argc > 2)
        options.cacheFolder = argv[2];
    Pipeline pipeline{Device(options)};

    // More than one tile each way and a chain that is broken, with weak edges over the seams and shapes that touch
    // the borders.
    Scene scene({gpu::ChainTile + 19, 37}, 60, 1);
    scene.halfPlane(lineThrough({8, 18}, 12), 78);
    scene.disc({52, 24}, 14, 200);
    scene.stroke(lineThrough({gpu::ChainTile, 12}, 105), 3, 200);
    scene.addNoise(3);
    cv::Mat colour;
    cv::cvtColor(scene.picture(), colour, cv::COLOR_GRAY2BGR);

    const Result result =
        pipeline.run(toFrame(colour), paramsFrom("--find lines,segments,circles --theta-step 15 --line-votes 20"));
    pipeline.distributions();
    for (const StageView& view : {StageView{},
                                  {Stage::Gradient, 1, {}},
                                  {voteStage(kindOf(Circle())), 0, {}},
                                  {voteStage(kindOf(Circle())), 0, 14},
                                  {Stage::Edges, 0, {}}})
        pipeline.render(view, Size{20, 11});
    const std::vector<Line> lines = result.shapes<Line>();
    pipeline.supportedSpans({lines.begin(), lines.end()});

    // Steep segments cross strips of rows, as do the circles' votes on a CPU.
    const cv::Mat tall = scene.picture()(cv::Rect(0, 2, scene.picture().cols, 19)).t();
    const Result steep = pipeline.run(toFrame(tall), paramsFrom("--find segments,circles --radius-max 6"));

    const Result curves = pipeline.run(result.frame, paramsFrom("--find ellipses,arcs"));
    for (const StageSpec& spec : stageTable().last(3).first(2))
        pipeline.render({spec.stage, 0, {}}, Size{20, 11});

    const Frame part = toFrame(scene.picture()(cv::Rect(36, 10, 21, 19)));
    for (const char* flags :
         {"--find lines --line-refine off --theta-step 30 --equalize global --aperture 7 --blur 9",
          "--find circles --circle-method classic --radius-max 4 --edges input --exclude rect:3,3,40,40",
          "--find lines --theta-step 90 --equalize clahe --clahe-tiles 2 --canny-low 9 --canny-high 90"})
        pipeline.run(part, paramsFrom(flags));
    pipeline.dump({Stage::Equalized, 0, {}});

    const Frame rim = toFrame(scene.picture()(cv::Rect(32, 4, 40, 33)));
    const Result matches = pipeline.run(rim, findingTemplates({{"rim", StoredPicture(rim)}}));
    pipeline.render({voteStage(kindOf(Match())), 0, {}}, Size{20, 11});

    // A pincushion reads beyond the frame, and the plane's picture has a size of its own.
    pipeline.run(frameFromMat(colour(cv::Rect(36, 10, 21, 19))),
                 paramsFrom("--find lines --line-refine off --theta-step 90 --lens 20,20,10,9:0.4,0,0,0 "
                            "--plane 1,2=0,0;19,1=9,0;17,17=9,7;3,16=0,7"));
    pipeline.render({}, Size{20, 11});

    std::cout << result.shapes<Line>().size() << " lines, " << result.shapes<Segment>().size() << " segments, "
              << result.shapes<Circle>().size() << " circles\n";
    const bool crossesTiles = crossesTile(result, &Point::x) && crossesTile(steep, &Point::y);
    return crossesTiles && !result.shapes<Line>().empty() && !result.shapes<Circle>().empty() && !curves.kept.empty() &&
                   !matches.kept.empty()
               ? 0
               : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
