#include "core/error.h"
#include "tests/bench/first_result.h"
#include "tests/bench/inspection.h"
#include "tests/bench/jobs.h"
#include "tests/bench/measure.h"
#include "tests/bench/scaling.h"
#include "tests/bench/templates.h"
#include "tests/support/pictures.h"

#include <QCommandLineParser>
#include <QCoreApplication>
#include <QMap>
#include <QStandardPaths>

#include <opencv2/imgproc.hpp>

#include <cstdio>

using namespace houghscope;
using namespace houghscope::bench;

namespace {

constexpr const char* allJobs =
    "raw,segments,circles,radii,ellipses,defaults,three,five,templates,sliders,inspection,scaling,first";

cv::Size sizeNamed(const QString& name)
{
    const QMap<QString, cv::Size> sizes{
        {"480p", {640, 480}}, {"720p", {1280, 720}}, {"1080p", {1920, 1080}}, {"4k", {3840, 2160}}};
    if (!sizes.contains(name))
        throw ParamError("sizes: '" + name.toStdString() + "' is not one of 480p, 720p, 1080p, 4k");
    return sizes[name];
}

cv::Mat pictureOf(const QStringList& paths)
{
    if (!paths.isEmpty())
        return loadGray(paths.front());
    cv::Mat gray;
    cv::cvtColor(test::randomPicture({480, 270}, 1), gray, cv::COLOR_BGR2GRAY);
    return gray;
}

void run(const QCommandLineParser& parser)
{
    const QStringList wanted = parser.value("jobs").split(',');
    for (const QString& job : wanted) {
        if (!QString(allJobs).split(',').contains(job))
            throw ParamError("jobs: '" + job.toStdString() + "' is not one of " + allJobs);
    }
    DeviceOptions options;
    options.selector = parser.value("device").toStdString();
    options.cacheFolder = QStandardPaths::writableLocation(QStandardPaths::CacheLocation).toStdString();
    const Device device(options);
    const cv::Mat picture = pictureOf(parser.positionalArguments());
    if (parser.isSet("probe")) {
        runProbe(device, parser.value("probe"), tiled(picture, sizeNamed("1080p")));
        return;
    }
    const double seconds = parser.value("seconds").toDouble();
    std::printf("%s, driver %s; OpenCV %s on %d threads\n", device.info().name.c_str(), device.info().driver.c_str(),
                CV_VERSION, cv::getNumThreads());
    if (!parser.isSet("no-peers"))
        printMissingModules(device.info().isGpu);

    // Accuracy is on pictures of its own, so it is given with the first size only.
    QString samples = parser.value("samples");
    for (const QString& name : parser.value("sizes").split(',')) {
        const std::vector<cv::Mat> pictures = variantsOf(tiled(picture, sizeNamed(name)));
        for (Job& job : jobsFor(sizeNamed(name))) {
            if (parser.isSet("no-peers"))
                job.peers.clear();
            if (wanted.contains(job.name))
                printJob(device, job, pictures, seconds, samples);
        }
        samples.clear();
    }
    std::printf("\n");
    if (wanted.contains("templates"))
        printTemplates(device, tiled(picture, sizeNamed("1080p")), seconds, !parser.isSet("no-peers"));
    if (wanted.contains("sliders"))
        printSliders(device, picture, seconds);
    if (wanted.contains("inspection"))
        printInspection(device, seconds);
    if (wanted.contains("scaling"))
        printScaling(device, picture, seconds);
    if (wanted.contains("first"))
        printFirstResult(QCoreApplication::arguments().mid(1));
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
    QCommandLineOption probe("probe", "", "name");
    probe.setFlags(QCommandLineOption::HiddenFromHelp);
    parser.addOptions({{"sizes", "Any of 1080p,480p,720p,4k.", "list", "1080p,480p,720p,4k"},
                       {"jobs", QString("Any of %1.").arg(allJobs), "list", allJobs},
                       {"seconds", "How long to time each job; default 2.", "number", "2"},
                       {"device", "As for houghscope.", "device"},
                       {"samples", "Adds each detector's F1 on the labelled pictures there.", "folder",
                        qEnvironmentVariable("HOUGHSCOPE_SAMPLES")},
                       {"no-peers", "Leaves OpenCV and NPP out."},
                       probe});
    parser.process(application);
    try {
        run(parser);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "houghscope-bench: %s\n", error.what());
        return 1;
    }
    return 0;
}
