#include "app/io/annotated.h"

#include "app/io/extension.h"
#include "app/io/files.h"
#include "app/io/picture.h"
#include "core/pipeline.h"
#include "ui/overlay/overlay_painter.h"

#include <QBuffer>
#include <QPainter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace houghscope {
namespace {

QByteArray drawSvg(const QImage& picture, const Overlay& overlay, QString title)
{
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setSize(picture.size());
    svg.setViewBox(picture.rect());
    svg.setResolution(96);
    // XML has no way to write control characters, and before 6.5 the generator escapes nothing.
    title.replace(QRegularExpression(R"([\x00-\x1f])"), " ");
    svg.setTitle(QT_VERSION < QT_VERSION_CHECK(6, 5, 0) ? title.toHtmlEscaped() : title);
    svg.setDescription("Detections by Houghscope");

    QPainter painter(&svg);
    painter.drawImage(0, 0, picture);
    paintOverlay(painter, overlay);
    painter.end();
    return buffer.data();
}

} // namespace

QImage rectifiedPicture(Pipeline& pipeline)
{
    const StageView view{Stage::Source, 0, {}, true};
    return imageFromPlane(pipeline.render(view, pipeline.size(view)));
}

QImage annotated(QImage picture, const Overlay& overlay)
{
    picture.convertTo(QImage::Format_RGB32);
    QPainter painter(&picture);
    paintOverlay(painter, overlay);
    painter.end();
    return picture;
}

void saveAnnotated(const QString& path, const QImage& picture, const Overlay& overlay, const QString& title)
{
    saveFile(path, hasExtension(path, {"svg"}) ? drawSvg(picture, overlay, title)
                                               : encodeImage(annotated(picture, overlay), "png", path));
}

} // namespace houghscope
