#include "ui/present/surface.h"
#include "ui/theme.h"

#include <QPainter>
#include <QWidget>
#include <QtEndian>

#include <bit>
#include <cstring>
#include <span>

namespace houghscope {
namespace {

/// Two channels at a time.
std::uint32_t blend(std::uint32_t a, std::uint32_t b, unsigned int weight)
{
    constexpr std::uint32_t mask = 0x00ff00ff;
    const std::uint32_t even = ((a & mask) * (256 - weight) + (b & mask) * weight) >> 8;
    const std::uint32_t odd = ((a >> 8) & mask) * (256 - weight) + ((b >> 8) & mask) * weight;
    return (even & mask) | (odd & ~mask);
}

/// From the bytes of an Rgba to QImage::Format_RGB32, which Qt puts on the screen without converting.
QRgb toScreenOrder(std::uint32_t bytes)
{
    const std::uint32_t abgr = qFromLittleEndian(bytes);
    return 0xff000000 | (abgr << 16) | (abgr & 0xff00) | ((abgr >> 16) & 0xff);
}

/// A picture's rows, stretched to the screen's width. The last two are kept, since zooming in repeats them.
class StretchedRows {
public:
    StretchedRows(const Picture& picture, const TexelMap& across, int width)
        : m_picture(picture)
        , m_unscaled(across.texels == across.pixels)
    {
        for (int x = 0; x < width; ++x)
            m_taps.push_back(across.at(x));
    }

    const std::vector<std::uint32_t>& row(int y)
    {
        Row& kept = m_rows.at(static_cast<std::size_t>(y % 2));
        if (std::exchange(kept.y, y) == y)
            return kept.pixels;
        const Rgba* texels = m_picture.pixels.data() + std::ptrdiff_t{y} * m_picture.size.width;
        kept.pixels.resize(m_taps.size());
        if (m_unscaled) {
            std::memcpy(kept.pixels.data(), texels + m_taps.front().texel, m_taps.size() * sizeof(Rgba));
        } else {
            std::ranges::transform(m_taps, kept.pixels.begin(), [texels](const TexelMap::Tap& tap) {
                return blend(std::bit_cast<std::uint32_t>(texels[tap.texel]),
                             std::bit_cast<std::uint32_t>(texels[tap.next]), tap.weight);
            });
        }
        std::ranges::transform(kept.pixels, kept.pixels.begin(), toScreenOrder);
        return kept.pixels;
    }

private:
    struct Row {
        int y = -1;
        std::vector<std::uint32_t> pixels;
    };

    const Picture& m_picture;
    bool m_unscaled;
    std::vector<TexelMap::Tap> m_taps;
    std::array<Row, 2> m_rows;
};

void compose(QImage& screen, const Placement& placement)
{
    const Picture& picture = *placement.picture;
    const QRect shown = placement.target & placement.clip & screen.rect();
    if (shown.isEmpty())
        return;
    const TexelMap across(picture.size.width, placement.target.width(), shown.x() - placement.target.x());
    const TexelMap down(picture.size.height, placement.target.height(), shown.y() - placement.target.y());
    StretchedRows rows(picture, across, shown.width());
    for (int y = 0; y < shown.height(); ++y) {
        auto* out = reinterpret_cast<std::uint32_t*>(screen.scanLine(shown.y() + y)) + shown.x();
        const TexelMap::Tap tap = down.at(y);
        if (tap.weight == 0) {
            std::ranges::copy(rows.row(tap.texel), out);
            continue;
        }
        std::ranges::transform(rows.row(tap.texel), rows.row(tap.next), out,
                               [&tap](std::uint32_t a, std::uint32_t b) { return blend(a, b, tap.weight); });
    }
}

void clearAround(QImage& screen, const std::vector<Placement>& placements)
{
    QRegion bare = screen.rect();
    for (const Placement& placement : placements)
        bare -= placement.target & placement.clip;
    for (const QRect& rect : bare) {
        for (int y = rect.top(); y <= rect.bottom(); ++y)
            std::fill_n(reinterpret_cast<QRgb*>(screen.scanLine(y)) + rect.x(), rect.width(), theme::canvas.rgb());
    }
}

class RasterSurface final : public Surface, public QWidget {
public:
    explicit RasterSurface(QWidget& parent)
        : QWidget(&parent)
    {
        setAttribute(Qt::WA_OpaquePaintEvent);
    }

    QWidget& widget() override { return *this; }

    void place(std::vector<Placement> placements) override
    {
        m_placements = std::move(placements);
        m_stale = true;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const QSize pixels = size() * devicePixelRatioF();
        if (m_screen.size() != pixels) {
            m_screen = QImage(pixels, QImage::Format_RGB32);
            m_stale = true;
        }
        if (std::exchange(m_stale, false)) {
            m_screen.setDevicePixelRatio(devicePixelRatioF());
            clearAround(m_screen, m_placements);
            for (const Placement& placement : m_placements)
                compose(m_screen, placement);
        }
        QPainter(this).drawImage(0, 0, m_screen);
    }

private:
    std::vector<Placement> m_placements;
    QImage m_screen; ///< Kept because the overlay above repaints far more often than the pictures change.
    bool m_stale = true;
};

} // namespace

std::unique_ptr<Surface> makeRasterSurface(QWidget& parent)
{
    return std::make_unique<RasterSurface>(parent);
}

} // namespace houghscope
