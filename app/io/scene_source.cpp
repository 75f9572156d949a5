#include "app/io/source.h"

#include <QImage>
#include <QPainter>

#include <array>
#include <cmath>
#include <cstring>
#include <numbers>

namespace houghscope {
namespace {

constexpr Size sceneSize{1280, 720};
constexpr double framesPerSecond = 30;
constexpr double loopSeconds = 24;
constexpr QPointF hub{640, 360};

/// The angle of something that goes round so many times in a loop of the animation.
double turned(double seconds, double turns, double startTurns = 0)
{
    return 2 * std::numbers::pi * (turns * seconds / loopSeconds + startTurns);
}

QPointF polar(double radius, double angle)
{
    return {radius * std::cos(angle), radius * std::sin(angle)};
}

void drawDisc(QPainter& painter, QPointF centre, double radius, QColor colour)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(centre, radius, radius);
}

void drawRing(QPainter& painter, QPointF centre, double inner, double outer, QColor colour)
{
    painter.setPen(QPen(colour, outer - inner));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(centre, (inner + outer) / 2, (inner + outer) / 2);
}

QImage drawSky()
{
    QImage sky(sceneSize.width, sceneSize.height, QImage::Format_RGB32);
    QRadialGradient glow(hub, 760);
    glow.setStops({{0, QColor(38, 52, 92)}, {1, QColor(13, 17, 34)}});
    QPainter(&sky).fillRect(sky.rect(), glow);
    return sky;
}

/// Two swaying slopes and two beams: straight edges, and thin strokes.
void drawLines(QPainter& painter, double seconds)
{
    const double sway = 36 * std::sin(turned(seconds, 2));
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(98, 84, 158));
    painter.drawConvexPolygon(QPolygonF{{{0, 400 + sway}, {560 - sway, 720}, {0, 720}}});
    painter.setBrush(QColor(38, 116, 134));
    painter.drawConvexPolygon(QPolygonF{{{1280, 320 + sway}, {720 + sway, 0}, {1280, 0}}});

    const double sweep = 50 * std::sin(turned(seconds, 1, 0.3));
    painter.setPen(QPen(QColor(214, 150, 190), 3));
    painter.drawLine(QPointF(-10, 270 + sweep), QPointF(500 - sweep, -10));
    painter.drawLine(QPointF(1290, 450 - sweep), QPointF(780 + sweep, 730));
}

void drawOrrery(QPainter& painter, double seconds)
{
    struct Planet {
        double orbit;
        double radius;
        double turns;
        double start;
        QRgb colour;
    };
    static constexpr std::array planets{Planet{132, 15, 3, 0.10, 0xf2f4fa},  Planet{132, 11, 3, 0.55, 0x9be3c2},
                                        Planet{196, 32, -2, 0.40, 0xf0709c}, Planet{196, 22, -2, 0.92, 0x7cc4ff},
                                        Planet{272, 26, 1, 0.17, 0xd9b3ff},  Planet{272, 19, 1, 0.68, 0x6fe0e8}};

    drawDisc(painter, hub, 56 + 5 * std::sin(turned(seconds, 4)), QColor(250, 244, 228));
    drawRing(painter, hub, 84, 100, QColor(110, 130, 235));
    for (const Planet& planet : planets) {
        const QPointF centre = hub + polar(planet.orbit, turned(seconds, planet.turns, planet.start));
        drawDisc(painter, centre, planet.radius, QColor(planet.colour));
    }
}

/// A bright ring on the sky and dark discs on the slopes, so that polarity has something to choose.
void drawDrifters(QPainter& painter, double seconds)
{
    drawRing(painter, QPointF(215, 345) + polar(20, turned(seconds, 3)), 40, 60, QColor(120, 220, 232));
    const QPointF moon = QPointF(1075, 385) + polar(18, turned(seconds, -2));
    drawDisc(painter, moon, 48, QColor(244, 166, 200));
    drawDisc(painter, moon + polar(22, turned(seconds, 6)), 13, QColor(70, 40, 84));
    drawDisc(painter, QPointF(115, 630) + polar(16, turned(seconds, 2)), 42, QColor(20, 20, 44));
    drawDisc(painter, QPointF(1165, 90) + polar(16, turned(seconds, -3)), 36, QColor(12, 26, 42));
}

/// For the kinds that are off at first: a disc seen askew, and a rounded plate.
void drawCurves(QPainter& painter, double seconds)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(250, 214, 130));
    painter.drawEllipse(QPointF(130, 62), 62, 26 + 6 * std::sin(turned(seconds, 2)));
    painter.setBrush(QColor(150, 226, 190));
    painter.drawRoundedRect(QRectF(QPointF(1150, 630) + polar(6, turned(seconds, 2)), QSizeF(90, 62)), 16, 16);
}

class SceneSource : public Source {
public:
    explicit SceneSource(PixelAllocator allocator)
        : m_allocator(std::move(allocator))
    {
    }

    SourceInfo info() override { return {SourceKind::Scene, "Built-in scene", 0, framesPerSecond}; }

    std::optional<Frame> next() override
    {
        Frame frame;
        frame.size = sceneSize;
        frame.format = PixelFormat::Bgrx;
        frame.source = info().name.toStdString();
        frame.index = m_next++;
        frame.timeSeconds = static_cast<double>(frame.index) / framesPerSecond;

        const auto pixels = m_allocator(byteCount(frame.size, frame.format));
        std::memcpy(pixels.get(), m_sky.constBits(), byteCount(frame.size, frame.format));
        QImage canvas(pixels.get(), sceneSize.width, sceneSize.height, QImage::Format_RGB32);
        QPainter painter(&canvas);
        painter.setRenderHint(QPainter::Antialiasing);
        drawLines(painter, frame.timeSeconds);
        drawOrrery(painter, frame.timeSeconds);
        drawDrifters(painter, frame.timeSeconds);
        drawCurves(painter, frame.timeSeconds);
        frame.pixels = pixels;
        return frame;
    }

    void seek(std::int64_t index) override { m_next = std::max<std::int64_t>(index, 0); }

private:
    PixelAllocator m_allocator;
    QImage m_sky = drawSky();
    std::int64_t m_next = 0;
};

} // namespace

std::unique_ptr<Source> openScene(const PixelAllocator& allocator)
{
    return std::make_unique<SceneSource>(allocator);
}

} // namespace houghscope
