#pragma once

#include <QImage>

namespace houghscope {

struct Overlay;
class Pipeline;

/// The last run's frame, corrected for the lens and, if there is a plane, as seen from straight ahead.
QImage rectifiedPicture(Pipeline& pipeline);

/// The picture, which has the frame's size, with the overlay drawn on it. Labels need a QGuiApplication.
QImage annotated(QImage picture, const Overlay& overlay);

/// Saves atomically, as SVG if that is the extension and otherwise as PNG. Throws OutputError.
void saveAnnotated(const QString& path, const QImage& picture, const Overlay& overlay, const QString& title);

} // namespace houghscope
