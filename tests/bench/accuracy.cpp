#include "tests/bench/accuracy.h"

#include "core/error.h"
#include "tests/bench/measure.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace houghscope::bench {
namespace {

/// What the script reads of a line of `detect`.
QByteArray toJson(const QString& source, const std::vector<Shape>& shapes)
{
    QJsonArray segments;
    QJsonArray circles;
    QJsonArray ellipses;
    for (const Shape& shape : shapes) {
        if (const auto* s = std::get_if<Segment>(&shape))
            segments.append(QJsonObject{{"x1", s->from.x}, {"y1", s->from.y}, {"x2", s->to.x}, {"y2", s->to.y}});
        else if (const auto* c = std::get_if<Circle>(&shape))
            circles.append(QJsonObject{{"x", c->centre.x}, {"y", c->centre.y}, {"r", c->radius}});
        else if (const auto* e = std::get_if<Ellipse>(&shape))
            ellipses.append(QJsonObject{
                {"x", e->centre.x}, {"y", e->centre.y}, {"a", e->a}, {"b", e->b}, {"angle_deg", e->angleDeg}});
    }
    const QJsonObject frame{{"source", source}, {"segments", segments}, {"circles", circles}, {"ellipses", ellipses}};
    return QJsonDocument(frame).toJson(QJsonDocument::Compact) + '\n';
}

QString overallF1(const Peer& detector, const QDir& samples, const QString& kind, const QDir& set)
{
    QProcess score;
    score.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    score.start("python3", {samples.filePath("tools/score"), kind, set.path()});
    for (const QFileInfo& file : set.entryInfoList(QDir::Files)) {
        if (file.suffix() != "csv")
            score.write(toJson(file.fileName(), detector.find(loadGray(file.filePath()))));
    }
    score.closeWriteChannel();
    if (!score.waitForFinished(-1) || score.exitCode() != 0)
        throw Error("python3 could not run tools/score on " + set.path().toStdString());
    return QString(score.readAllStandardOutput()).trimmed().section(' ', -1);
}

} // namespace

std::string accuracyOf(const Peer& detector, const QDir& samples, const QString& kind, const QStringList& sets)
{
    QStringList scores;
    for (const QString& set : sets)
        scores << set + " " + overallF1(detector, samples, kind, samples.filePath("labelled/" + set));
    return scores.join(", ").toStdString();
}

} // namespace houghscope::bench
