#pragma once

#include "core/tuning/example.h"

#include <QString>

namespace houghscope {

/// The shapes wanted in one picture. A circle has only its centre and radius, and a line is labelled as a segment.
struct Labels {
    std::vector<Circle> circles;
    std::vector<Segment> segments;

    bool operator==(const Labels&) const = default;
};

/// `find` decides whether the segments stand for lines.
std::vector<Example> examplesOf(const Labels& labels, const FindParams& find);
Labels labelsOf(const std::vector<Example>& examples);

/// NAME.csv beside the picture.
QString labelPath(const QString& picturePath);

/// Reads CSV with the columns x,y,r or x1,y1,x2,y2 or both. Throws InputError, naming the line.
Labels loadLabels(const QString& path);

/// Saves atomically. Throws OutputError.
void saveLabels(const QString& path, const Labels& labels);

/// `name` is for messages.
Labels parseLabels(const QString& csv, const QString& name);
QByteArray formatLabels(const Labels& labels);

} // namespace houghscope
