#include "core/error.h"
#include "tests/bench/inspection.h"
#include "tests/bench/measure.h"
#include "tests/bench/peers.h"
#include "tests/bench/scaling.h"
#include "tests/support/pictures.h"

#include <opencv2/core/ocl.hpp>
#include <opencv2/imgproc.hpp>

#include <QCommandLineParser>
#include <QCoreApplication>
#include <QImageReader>
#include <QStandardPaths>

#include <cstdio>

using namespace houghscope;
using namespace houghscope::bench;

namespace {

struct Job {
    QString name;
    std::string flags;
    Peer peer;
    bool hasGpuPeer;
};

std::vector<Job> jobsFor(cv::Size size)
{
    return {{"raw", rawLineFlags(size), houghLines, true},
            {"circles", "--find circles --radius-min 10 --radius-max 100", houghCircles, false},
            {"segments", "--find segments --norm l1 --canny-low 50 --canny-high 150", houghLinesP, true},
            {"ellipses", "--find ellipses", edgeDrawingEllipses, false},
            {"defaults", "", nullptr, false},
            {"all", "--find lines,segments,circles", allThree, false}};
}

cv::Size sizeNamed(const QString& name)
{
    const QMap<QString, cv::Size> sizes{
        {"480p", {640, 480}}, {"720p", {1280, 720}}, {"1080p", {1920, 1080}}, {"4k", {3840, 2160}}};
    if (!sizes.contains(name))
        throw ParamError("sizes: '" + name.toStdString() + "' is not one of 480p, 720p, 1080p, 4k");
    return sizes[name];
}

cv::Mat loadGray(const QStringList& paths)
{
    cv::Mat gray;
    if (paths.isEmpty()) {
        cv::cvtColor(test::randomPicture({480, 270}, 1), gray, cv::COLOR_BGR2GRAY);
        return gray;
    }
    QImageReader reader(paths.front());
    QImage image = reader.read().convertToFormat(QImage::Format_RGB888);
    if (image.isNull())
        throw Error((paths.front() + ": " + reader.errorString()).toStdString());
    cv::cvtColor(cv::Mat(image.height(), image.width(), CV_8UC3, image.bits(), image.bytesPerLine()), gray,
                 cv::COLOR_RGB2GRAY);
    return gray;
}

void runJob(const Device& device, const Job& job, const std::vector<cv::Mat>& pictures, double seconds, bool withPeers)
{
    Pipeline pipeline(device);
    PipelineRunner pinned(pipeline, pictures, test::paramsFrom(job.flags), device.pixelAllocator());
    for (std::size_t i = 0; job.peer == houghLines && i < pictures.size(); ++i)
        checkRawLines(pictures[i], pinned.results()[i].lines);
    const Result first = pinned.results().front();
    const std::vector<StageTime> stages = pinned.stageTimes();
    PipelineRunner ordinary(pipeline, pictures, first.params, allocatePixels);
    Pipeline streaming(device);
    std::optional<PipelineRunner> stream;

    std::vector<const char*> names{"houghscope"};
    std::vector<Contender> contenders{[&](int) { return pinned(); }};
    const auto enter = [&](const char* name, const Contender& contender) {
        names.push_back(name);
        contenders.push_back(contender);
    };
    const auto peer = [&](bool onGpu) {
        return [&, onGpu](int i) { return millisecondsOf([&] { job.peer(pictures[i % pictures.size()], onGpu); }); };
    };
    if (device.info().isGpu) {
        stream.emplace(streaming, pictures, first.params, device.pixelAllocator());
        enter("ordinary memory", [&](int) { return ordinary(); });
        enter("upload overlapped", [&](int) { return stream->streamed(); });
    }
    if (withPeers && job.peer != nullptr)
        enter("OpenCV", peer(false));
    if (withPeers && job.hasGpuPeer && device.info().isGpu && cv::ocl::useOpenCL())
        enter("OpenCV OpenCL", peer(true));

    const std::vector<Timing> times = race(contenders, seconds);
    std::printf("\n%s, %d x %d: %zu shapes\n", qPrintable(job.name), first.frame.size.width, first.frame.size.height,
                first.kept.size());
    for (std::size_t i = 0; i < times.size(); ++i)
        std::printf("  %-18s %9.3f ms median %9.3f ms p99 %8.2fx\n", names[i], times[i].median, times[i].percentile99,
                    times[i].median / times[0].median);
    std::printf("  device:");
    for (const StageTime& stage : stages)
        std::printf(" %s %.3f;", stage.stage.c_str(), stage.milliseconds);
    std::printf("\n");
    std::fflush(stdout);
}

void run(const QCommandLineParser& parser)
{
    DeviceOptions options;
    options.selector = parser.value("device").toStdString();
    options.cacheFolder = QStandardPaths::writableLocation(QStandardPaths::CacheLocation).toStdString();
    const Device device(options);
    const cv::Mat picture = loadGray(parser.positionalArguments());
    const double seconds = parser.value("seconds").toDouble();
    const QStringList wanted = parser.value("jobs").split(',');
    std::printf("%s, driver %s; OpenCV %s on %d threads\n", device.info().name.c_str(), device.info().driver.c_str(),
                CV_VERSION, cv::getNumThreads());

    for (const QString& name : parser.value("sizes").split(',')) {
        const std::vector<cv::Mat> pictures = variantsOf(tiled(picture, sizeNamed(name)));
        for (const Job& job : jobsFor(sizeNamed(name))) {
            if (wanted.contains(job.name))
                runJob(device, job, pictures, seconds, !parser.isSet("no-peers"));
        }
    }
    std::printf("\n");
    if (wanted.contains("sliders"))
        printSliders(device, picture, seconds);
    if (wanted.contains("inspection"))
        printInspection(device, seconds);
    if (wanted.contains("scaling"))
        printScaling(device, picture, seconds);
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Times one frame, from grey pixels in host memory to sorted shapes there.");
    parser.addHelpOption();
    parser.addPositionalArgument("picture", "Cropped or mirror-tiled to each size. Without one, a picture is drawn.",
                                 "[picture]");
    const QString jobs = "raw,circles,segments,ellipses,defaults,all,sliders,inspection,scaling";
    parser.addOptions({{"sizes", "Any of 480p,720p,1080p,4k.", "list", "480p,720p,1080p,4k"},
                       {"jobs", "Any of " + jobs + ".", "list", jobs},
                       {"seconds", "How long to time each job; default 2.", "number", "2"},
                       {"device", "As for houghscope.", "device"},
                       {"no-peers", "Leaves OpenCV out."}});
    parser.process(application);
    try {
        run(parser);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "houghscope-bench: %s\n", error.what());
        return 1;
    }
    return 0;
}
