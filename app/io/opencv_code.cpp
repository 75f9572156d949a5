#include "app/io/opencv_code.h"

#include "app/io/opencv_snippets.h"
#include "core/error.h"
#include "core/levels.h"
#include "core/param_table.h"
#include "core/text.h"

#include <QFileInfo>
#include <QImageReader>
#include <QRegularExpression>

#include <cmath>
#include <map>

namespace houghscope {
namespace {

QString number(double value)
{
    return QString::fromStdString(formatNumber(value));
}

/// A program being written.
class Program {
public:
    using Values = std::map<QString, QString>;

    Program(Language language, const Params& params)
        : m_isPython(language == Language::Python)
        , m_params(params)
    {
    }

    /// A key that is not among the values is a parameter's. One pass, so that a file's name stays as it is.
    void add(const snippets::Snippet& snippet, const Values& values = {})
    {
        static const QRegularExpression placeholder(R"(\$([a-z0-9-]+)\$)");
        const QString text = pick(snippet.python, snippet.cpp);
        qsizetype copied = 0;
        for (const QRegularExpressionMatch& match : placeholder.globalMatch(text)) {
            const QString key = match.captured(1);
            m_text += text.sliced(copied, match.capturedStart() - copied);
            m_text += values.contains(key) ? values.at(key)
                                           : QString::fromStdString(paramSpec(key.toStdString()).get(m_params));
            copied = match.capturedEnd();
        }
        m_text += text.sliced(copied);
    }

    void comment(const QString& line) { m_text += pick("# ", "    // ") + line + '\n'; }
    void blankLine() { m_text += '\n'; }
    QString pick(const QString& python, const QString& cpp) const { return m_isPython ? python : cpp; }

    template <typename Pairs>
    QString pairList(const Pairs& pairs) const
    {
        QStringList items;
        for (const auto& [first, second] : pairs)
            items << pick("(%1, %2)", "{%1, %2}").arg(number(first), number(second));
        return pick("[%1]", "{%1}").arg(items.join(", "));
    }

    const QString& text() const { return m_text; }

private:
    bool m_isPython;
    const Params& m_params;
    QString m_text;
};

void addReading(Program& program, const Frame& frame)
{
    const QString path = QString::fromStdString(frame.source);
    const bool isFile = QFileInfo(path).isFile();
    QImageReader reader(isFile ? QFileInfo(path).absoluteFilePath() : QString());
    reader.setDecideFormatFromContent(true);
    const bool isVideo = isFile && !reader.canRead();
    const bool hasPages = reader.imageCount() > 1;
    const bool hasAlpha = frame.deep ? !isVideo && frame.deep->hasAlpha() : reader.read().hasAlphaChannel();
    const bool isDeep = frame.deep && !isVideo;

    program.add(snippets::head, {{"path", QString::fromStdString(jsonString(isFile ? frame.source : "frame.png"))},
                                 {"video-header", isVideo ? "\n#include <opencv2/videoio.hpp>" : ""}});
    QString flags = isDeep ? "%1IMREAD_COLOR | %1IMREAD_ANYDEPTH" : "%1IMREAD_COLOR";
    if (hasAlpha) {
        program.comment(
            "Not exact if the file is marked as rotated: OpenCV keeps its transparency or turns it, not both.");
        flags = "%1IMREAD_UNCHANGED";
    }
    const Program::Values values{{"flags", flags.arg(program.pick("cv2.", "cv::"))},
                                 {"frame", QString::number(frame.index)}};
    if (isVideo) {
        program.comment("Not exact: Houghscope takes the video's own luma, where OpenCV goes through colour.");
        program.comment("Houghscope also turns it upright, makes its pixels square, deinterlaces it and lays it over");
        program.comment("white, to give " + QString("%1 x %2").arg(frame.size.width).arg(frame.size.height) +
                        " pixels. OpenCV may do none of that, and its positions then differ.");
        program.add(snippets::readVideo, values);
    } else {
        if (!isFile)
            program.comment("These settings were not made on a file: give a saved frame as the argument.");
        program.add(hasPages ? snippets::readPage : snippets::readPicture, values);
    }
    program.add(snippets::checkRead);
    if (hasAlpha)
        program.add(snippets::toColour);
    if (isDeep)
        program.add(snippets::deepSamples, {{"opaque", number(frame.deep->nominal.white)}});
    if (hasAlpha)
        program.add(snippets::overWhite);
}

void addGray(Program& program, const Params& params)
{
    if (params.channel == Channel::Gray)
        program.add(snippets::gray);
    else if (params.channel == Channel::Saturation)
        program.add(snippets::saturation);
    else
        program.add(snippets::channel,
                    {{"plane", number(static_cast<int>(Channel::Blue) - static_cast<int>(params.channel))}});

    if (params.equalize.mode == Equalize::Global)
        program.add(snippets::equalize);
    if (params.equalize.mode == Equalize::Clahe) {
        program.comment("Not exact: CLAHE may be one grey level off Houghscope's.");
        program.add(snippets::clahe);
    }
}

void addRegions(Program& program, const std::vector<Region>& regions, int value)
{
    for (const Region& region : regions) {
        const QString shape = QString::fromStdString(formatRegions({region})).section(':', 0, 0);
        program.add(snippets::region,
                    {{"shape", shape}, {"points", program.pairList(region.points)}, {"value", number(value)}});
    }
}

void addEdges(Program& program, const Params& params)
{
    if (params.gradient.source == EdgeSource::Input) {
        program.add(snippets::inputEdges);
    } else {
        if (params.gradient.blur > 7)
            program.comment("Not exact: a blur above 7 may be one grey level off Houghscope's.");
        if (params.gradient.blur > 1)
            program.add(snippets::blur);
        const bool isL2 = params.gradient.norm == Norm::L2;
        program.add(snippets::canny, {{"l2", isL2 ? program.pick("True", "true") : program.pick("False", "false")}});
    }
    if (!params.regions.empty()) {
        program.add(snippets::mask, {{"outside", params.regions.included.empty() ? "255" : "0"}});
        addRegions(program, params.regions.included, 255);
        addRegions(program, params.regions.excluded, 0);
        program.add(snippets::applyMask);
    }
    program.add(snippets::saveEdges);
}

void addLines(Program& program, const Params& params)
{
    program.blankLine();
    if (params.of<Line>().refine)
        program.comment("Not exact: OpenCV cannot merge and fit lines. These are the raw ones of --line-refine off.");
    program.add(snippets::lines);
    const int maximum = params.of<Line>().maxCount;
    program.add(params.angles.empty() ? snippets::printLines : snippets::printLinesInRanges,
                {{"most-lines", maximum > 0 ? number(maximum) : program.pick("len(lines)", "lines.size()")},
                 {"ranges", program.pairList(params.angles)}});
}

void addSegments(Program& program, const Params& params)
{
    const double length = params.of<Segment>().length.value_or(20);
    program.blankLine();
    program.comment("Not exact: this is OpenCV's closest call for segments, and ignores the gradient's direction.");
    program.add(snippets::segments, {{"segment-length", number(length)}, {"segment-votes", number(std::ceil(length))}});
}

void addCircles(Program& program, const Params& params)
{
    // HoughCircles takes Scharr's gradient, whose gain is 32; Sobel's is 8, 128 or 2048.
    const double toScharr = 32 / std::pow(2.0, 2 * params.gradient.aperture - 3);
    program.blankLine();
    program.comment(
        "Not exact: this is OpenCV's closest call for circles, and may give several times as many, or fewer.");
    program.comment("It finds its own edges, so knows no regions.");
    program.add(snippets::circles,
                {{"centre-distance", number(std::max(1.0, params.of<Circle>().distance))},
                 {"scharr-high", number(std::max(1.0, std::round(params.canny.high.value_or(75) * toScharr)))},
                 {"least-radius", number(std::floor(params.of<Circle>().space.radiusMin.value_or(0)))},
                 {"most-radius", number(std::ceil(params.of<Circle>().space.radiusMax.value_or(0)))}});
}

} // namespace

QString openCvCode(Language language, const Result& result)
{
    const Params& params = result.resolved;
    if (params.lens.model || !params.scale.plane.empty())
        throw ParamError("the OpenCV program would not correct the lens or the plane; save the rectified picture, and "
                         "ask for its code");
    Program program(language, params);
    addReading(program, result.frame);
    addGray(program, params);
    addEdges(program, params);
    if (params.find[kindIndex<Line>])
        addLines(program, params);
    if (params.find[kindIndex<Segment>])
        addSegments(program, params);
    if (params.find[kindIndex<Circle>])
        addCircles(program, params);
    program.add(snippets::tail);
    return program.text();
}

} // namespace houghscope
