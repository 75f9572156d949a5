#include "ui/canvas/placeholder.h"

#include "ui/theme.h"

#include <QPainter>

namespace houghscope {

void Placeholder::paint(QPainter& painter, const QRectF& area) const
{
    if (!picture.isNull()) {
        QRectF target({}, QSizeF(picture.size()).scaled(area.size(), Qt::KeepAspectRatio));
        target.moveCenter(area.center());
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(target, picture);
    }
    if (text.isEmpty())
        return;
    QRectF plate(0, 0, std::min(440.0, area.width() - 16), 72);
    plate.moveCenter({area.center().x(), area.bottom() - 60});
    painter.setPen(theme::line);
    painter.setBrush(theme::panel);
    painter.drawRoundedRect(plate, 7, 7);
    painter.setPen(theme::text);
    painter.drawText(plate.adjusted(16, 4, -16, progress ? -20 : -4), Qt::AlignCenter | Qt::TextWordWrap, text);
    if (!progress)
        return;
    QRectF bar(plate.left() + 16, plate.bottom() - 18, plate.width() - 32, 6);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::field);
    painter.drawRoundedRect(bar, 3, 3);
    bar.setWidth(bar.width() * *progress);
    painter.setBrush(theme::accent);
    painter.drawRoundedRect(bar, 3, 3);
}

} // namespace houghscope
