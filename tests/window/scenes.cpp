#include "tests/window/scenes.h"

#include "app/io/picture.h"

#include <QPainter>

namespace houghscope::test {
namespace {

class StampedVideo final : public Source {
public:
    StampedVideo(std::function<QImage(std::int64_t)> pictureAt, SourceInfo info, PixelAllocator allocator)
        : m_pictureAt(std::move(pictureAt))
        , m_info(std::move(info))
        , m_allocator(std::move(allocator))
    {
    }

    SourceInfo info() override { return m_info; }
    void seek(std::int64_t index) override { m_index = index; }

    std::optional<Frame> next() override
    {
        if (m_index >= m_info.frameCount)
            return std::nullopt;
        QImage picture = m_pictureAt(m_index).convertToFormat(QImage::Format_RGB32);
        for (int y = 0; y < 16; ++y)
            std::fill_n(reinterpret_cast<QRgb*>(picture.scanLine(y)), 16, stamp(m_index));
        Frame frame = frameFromImage(picture, m_allocator);
        frame.source = m_info.name.toStdString();
        frame.timeSeconds = static_cast<double>(m_index) / m_info.framesPerSecond;
        frame.index = m_index++;
        return frame;
    }

private:
    std::function<QImage(std::int64_t)> m_pictureAt;
    SourceInfo m_info;
    PixelAllocator m_allocator;
    std::int64_t m_index = 0;
};

} // namespace

QImage board(int shift)
{
    QImage picture(480, 360, QImage::Format_RGB32);
    picture.fill(QColor(40, 60, 90));
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(0.5, 0.5);
    painter.setPen(QPen(QColor(230, 230, 210), 3, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(QLineF(boardLineX, -5, boardLineX, 365));
    painter.drawLine(QLineF(boardStroke.from.x, boardStroke.from.y, boardStroke.to.x, boardStroke.to.y));
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(240, 200, 120));
    for (const Circle& circle : boardCircles)
        painter.drawEllipse(QPointF(circle.centre.x + shift, circle.centre.y), circle.radius, circle.radius);
    return picture;
}

Session::Opener stampedVideo(const QImage& picture, int frameCount, double framesPerSecond)
{
    return [=](const PixelAllocator& allocator) {
        return std::make_unique<StampedVideo>(
            [picture](std::int64_t) { return picture; },
            SourceInfo{SourceKind::Video, "Stamped video", frameCount, framesPerSecond}, allocator);
    };
}

Session::Opener movingBoard(double framesPerSecond)
{
    return [=](const PixelAllocator& allocator) {
        return std::make_unique<StampedVideo>(
            [](std::int64_t index) { return board(2 * static_cast<int>(index % movingFrames)); },
            SourceInfo{SourceKind::Video, "Moving board", 1'000'000, framesPerSecond}, allocator);
    };
}

QRgb stamp(std::int64_t index)
{
    return qRgb(static_cast<int>(index % 256), static_cast<int>(index / 256 % 256), 200);
}

Point onRim(const Circle& circle, double degrees)
{
    const double angle = qDegreesToRadians(degrees);
    return {circle.centre.x + circle.radius * std::cos(angle), circle.centre.y + circle.radius * std::sin(angle)};
}

} // namespace houghscope::test
