#include "app/io/report/frame_section.h"

#include "app/io/report/html.h"
#include "core/export.h"
#include "core/kind.h"
#include "core/text.h"
#include "core/verdicts.h"
#include "ui/overlay/captions.h"
#include "ui/overlay/overlay_painter.h"

#include <QBuffer>
#include <QPainter>

namespace houghscope {
namespace {

using namespace html;

constexpr int shownWidth = 1080;
constexpr std::size_t maxRows = 2000;

QString annotatedPicture(const Analysis& analysis, QImage picture, const std::vector<Dimension>& dimensions)
{
    Overlay overlay = exportOverlay(analysis);
    overlay.dimensions = dimensions;
    for (std::size_t i = 0; i < analysis.detections.size(); ++i) {
        const Detection& detection = analysis.detections[i];
        overlay.items.at(i).label = QString("#%1").arg(detection.number) + (detection.isAdded ? " added " : " ") +
                                    sortOf(detection, analysis.result.params);
        overlay.items.at(i).label = overlay.items.at(i).label.trimmed();
    }
    picture.convertTo(QImage::Format_RGB32);
    QPainter painter(&picture);
    paintOverlay(painter, overlay, picture.rect(), 1.1);
    painter.end();
    QBuffer jpeg;
    picture.save(&jpeg, "jpeg", 82);
    return QString(R"(<img loading=lazy width=%1 height=%2 alt="The shapes, numbered" src="data:image/jpeg;base64,)")
               .arg(picture.width())
               .arg(picture.height()) +
           jpeg.data().toBase64() + "\">\n";
}

QString tableOf(const AnswerTable& answer)
{
    const auto cellsOf = [](const std::vector<std::string>& texts) {
        QStringList cells;
        for (const std::string& text : texts)
            cells << escaped(text);
        return cells;
    };
    QString rows;
    for (const std::vector<std::string>& texts : std::span(answer.rows).first(std::min(answer.rows.size(), maxRows)))
        rows += row(cellsOf(texts));
    return table(cellsOf(answer.columns), rows);
}

QString checksTable(const Inspection& inspection, const ScaleParams& scale)
{
    QString rows;
    for (const FeatureResult& feature : inspection.features) {
        if (!feature.isFound)
            rows += row({escaped(feature.name), "", "", "✗ " + escaped(reasonOf(feature))}, "class=fail");
    }
    for (const CheckResult& outcome : inspection.checks) {
        const std::optional<Measurement>& measured = outcome.measurement;
        rows += row({escaped(outcome.check.name),
                     measured ? valueText(outcome.check.quantity, *measured, scale).toHtmlEscaped() : "",
                     limitsText(outcome.check), outcome.passes ? "✓ pass" : "✗ " + escaped(reasonOf(outcome))},
                    outcome.passes ? "" : "class=fail");
    }
    return table({"Check", "Value", "Limits", "Result"}, rows);
}

QString shapeRow(const Detection& detection, const Params& params)
{
    const Kind& kind = kindOf(detection.shape);
    const auto quality = [&](double value, int decimals) {
        return detection.isAdded ? "–" : QString::number(value, 'f', decimals);
    };
    QStringList cells{QString::number(detection.number) + (detection.isAdded ? "&nbsp;added" : "")};
    if (!kind.size.key.empty())
        cells << figure(detection.realSize.value_or(kind.sizeOf(detection.shape, Scale({}))));
    for (const Field& field : kind.geometry)
        cells << QString::number(field.read(detection.shape), 'f', field.shownDecimals);
    for (const Field& field : kind.quality)
        cells << quality(field.read(detection.shape), field.shownDecimals);
    cells << quality(detection.significance, 0);
    if (const auto* match = std::get_if<Match>(&detection.shape))
        cells << escaped(templateName(*match, params));
    if (const std::optional<Appearance>& look = detection.appearance)
        cells << figure(look->area) << escaped(formatColour(look->colour)) << escaped(look->className);
    return row(cells);
}

QString shapesTable(std::span<const Detection> detections, const Kind& kind, const Params& params)
{
    const ScaleParams& scale = params.scale;
    QStringList headings{"number"};
    if (!kind.size.key.empty())
        headings << escaped(kind.size.key) + ", " + sizeUnit(scale).toHtmlEscaped();
    for (const std::vector<Field>* fields : {&kind.geometry, &kind.quality}) {
        for (const Field& field : *fields)
            headings << escaped(field.key);
    }
    headings << "significance";
    if (&kind == &kindOf(Match()))
        headings << "template";
    if (detections.front().appearance)
        headings << "area" << "colour" << "class";
    QString rows;
    for (const Detection& detection : detections.first(std::min(detections.size(), maxRows)))
        rows += shapeRow(detection, params);
    const QString summary = detections.size() > maxRows ? QString(": the first %1 rows").arg(maxRows) : "";
    return folded(escaped(kind.title) + summary, table(headings, rows));
}

} // namespace

Size reportPictureSize(const Analysis& analysis)
{
    constexpr double minSide = 640;
    constexpr std::size_t crowd = 100;
    const Size frame = analysis.result.frame.size;
    const double side = std::max(frame.width, frame.height);
    const double maximum = analysis.detections.size() > crowd ? 2 * shownWidth : shownWidth;
    const double scale = std::clamp(side, minSide, maximum) / side;
    return {std::max(1, qRound(scale * frame.width)), std::max(1, qRound(scale * frame.height))};
}

QString frameSection(const Analysis& analysis, QImage picture, const std::vector<Dimension>& dimensions)
{
    const ScaleParams& scale = analysis.result.resolved.scale;
    QString section = annotatedPicture(analysis, std::move(picture), dimensions);
    for (const std::string& warning : analysis.result.warnings)
        section += element("p class=note", escaped(warning));
    if (analysis.inspection && !analysis.inspection->isWaiting)
        section += checksTable(*analysis.inspection, scale);
    for (const AnswerTable& answer : answerTables(analysis))
        section += folded(escaped(answer.title), tableOf(answer));
    for (const Kind* kind : kinds()) {
        const auto own = std::ranges::equal_range(analysis.detections, kind->index(), {},
                                                  [](const Detection& detection) { return detection.id.kind; });
        if (!own.empty())
            section += shapesTable(own, *kind, analysis.result.resolved);
    }
    return section;
}

QString limitsText(const Check& check)
{
    if (check.min && check.max)
        return toQt(formatNumber(*check.min) + " to " + formatNumber(*check.max));
    if (check.min)
        return toQt("at least " + formatNumber(*check.min));
    return check.max ? toQt("at most " + formatNumber(*check.max)) : "none";
}

} // namespace houghscope
