#include "tests/fit/samples.h"

#include "core/shapes/circle/finder.h"
#include "tests/support/pictures.h"
#include "tests/support/scene.h"

#include <QDirIterator>
#include <QImageReader>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace houghscope {
namespace {

QByteArray contentsOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

Frame frameOf(const QString& path)
{
    QImageReader reader(path);
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    QImage image = reader.read().convertToFormat(QImage::Format_BGR888);
    return test::toFrame(cv::Mat(image.height(), image.width(), CV_8UC3, image.bits(), image.bytesPerLine()));
}

/// The rows are x,y,r or x,y,a,b,angle_deg. Some have no size, which parseLabels() would refuse.
void addLabels(Sample& sample, const QString& path)
{
    // The ratio down to which the set "clutter" calls an ellipse a circle.
    constexpr double roundRatio = 0.88;
    for (const QByteArray& row : contentsOf(path).trimmed().split('\n').mid(1)) {
        const QByteArrayList cells = row.trimmed().split(',');
        const auto [b, a] = std::minmax({cells.at(2).toDouble(), cells.value(3, cells.at(2)).toDouble()});
        if (b > 0)
            (b >= roundRatio * a ? sample.truth : sample.ovals)
                .push_back({{cells.at(0).toDouble(), cells.at(1).toDouble()}, std::sqrt(a * b)});
    }
}

/// The device's part of finding circles, which no weight changes.
class Fitter {
public:
    Sample run(Sample sample, const Frame& frame)
    {
        Result result;
        result.frame = frame;
        result.params = result.resolved = sample.resolved;
        m_edges.setInput(frame, result.params, {frame.size, {}, {}}, maxLevelCount(frame.size), false);
        m_circles.start();
        m_circles.collect(result);
        sample.size = frame.size;
        sample.resolved = result.resolved;
        sample.spread = m_edges.features().spread;
        std::ranges::copy(m_circles.fits(), std::back_inserter(sample.fits));
        return sample;
    }

private:
    Runtime m_runtime{test::deviceFor(KernelShape::Cpu)};
    EdgeFinder m_edges{m_runtime};
    CircleFinder m_circles{m_edges};
};

void addCases(std::vector<Sample>& samples, Fitter& fitter, const QDir& folder)
{
    for (QDirIterator lists(folder.filePath("cases"), {"cases.json"}, QDir::Files, QDirIterator::Subdirectories);
         lists.hasNext();) {
        for (const QJsonValueRef entry : QJsonDocument::fromJson(contentsOf(lists.next())).array()) {
            const QJsonObject one = entry.toObject();
            const QString flags = one["flags"].toString();
            if (!QStringList{"shapes", "field"}.contains(one["group"].toString()) || !one.contains("circles") ||
                flags.contains("--max-circles"))
                continue;
            Sample sample{"cases", "cases", {}, test::paramsFrom(flags.toStdString()), 0, {}, {}};
            for (const QJsonValueRef circle : one["circles"].toArray())
                sample.truth.push_back({{circle.toArray().at(0).toDouble(), circle.toArray().at(1).toDouble()},
                                        circle.toArray().at(2).toDouble()});
            const Frame frame = frameOf(lists.fileInfo().dir().filePath(one["file"].toString()));
            samples.push_back(fitter.run(sample, frame));
            // A crowd should be found without its range too.
            if (sample.truth.size() > 20 && sample.resolved.circleSpace.radiusMax) {
                sample.resolved = test::paramsFrom("--find circles");
                samples.push_back(fitter.run(sample, frame));
            }
        }
    }
}

} // namespace

std::vector<Sample> loadSamples(const QDir& folder)
{
    Fitter fitter;
    std::vector<Sample> samples;
    const auto addNegative = [&](const Frame& frame) {
        // A narrow range lowers the cost of the search, and must not let texture in.
        for (const char* flags : {"", "--radius-min 6 --radius-max 14"})
            samples.push_back(fitter.run({"none", "none", {}, test::paramsFrom(flags), 0, {}, {}}, frame));
    };

    for (const char* set : {"circles", "clutter", "ellipses", "segments"}) {
        for (const QFileInfo& file : QDir(folder.filePath("labelled/") + set)
                                         .entryInfoList({"*.jpg", "*.jpeg", "*.png", "*.pgm"}, QDir::Files)) {
            if (set == std::string_view("segments")) {
                addNegative(frameOf(file.filePath()));
                continue;
            }
            Sample sample{set, file.baseName().section('_', 0, 0).toStdString(), {}, {}, 0, {}, {}};
            addLabels(sample, file.dir().filePath(file.completeBaseName() + ".csv"));
            samples.push_back(fitter.run(sample, frameOf(file.filePath())));
        }
    }

    addCases(samples, fitter, folder);

    for (const double grain : {0.5, 1.5, 3.0, 6.0}) {
        test::Scene scene({640, 480}, 128, 1);
        scene.addTexture({0, 0, 640, 480}, 30 + 10 * grain);
        scene.blur(grain);
        addNegative(test::toFrame(scene.picture()));
    }
    // A large, clean picture must not hide its few small discs.
    for (const Size size : {Size{640, 480}, Size{1920, 1080}, Size{3840, 2160}}) {
        test::Scene scene(size, 60, 1);
        Sample sample{"cases", "cases", {}, {}, 0, {}, {}};
        for (const double radius : {3.0, 4.0, 6.0, 10.0, 30.0}) {
            sample.truth.push_back({scene.near({15 * radius, size.height / 2.0}, 1), radius});
            scene.disc(sample.truth.back().centre, radius, 200);
        }
        scene.addNoise(2);
        samples.push_back(fitter.run(sample, test::toFrame(scene.picture())));
    }
    return samples;
}

} // namespace houghscope
