#include "app/io/stills/tiff.h"

#include <QRegularExpression>

#include <cmath>

namespace houghscope {
namespace {

const QString micrometres = "µm";

QString capture(const QString& text, const QString& pattern)
{
    return QRegularExpression(pattern).match(text).captured(1);
}

std::optional<PixelSize> ifSquare(double width, double height, const QString& unit)
{
    // The unit goes into a command for the user to copy, so it may hold nothing but a name.
    static const QRegularExpression unitName(R"(\A[\p{L}\d\\]{1,16}\z)");
    const bool isUsable = width > 1e-12 && width < 1e12 && std::abs(height / width - 1) < 0.01;
    if (!isUsable || !unit.contains(unitName))
        return {};
    // The micro sign and the Greek letter, and ImageJ's escape.
    const bool isMicro = QStringList{"um", "micron", "microns", "μm", R"(\u00B5m)"}.contains(unit, Qt::CaseInsensitive);
    return PixelSize{width, isMicro ? micrometres : unit};
}

} // namespace

std::optional<PixelSize> tiff::recordedPixelSize(TIFF* file)
{
    const QString description = field<const char*>(file, TIFFTAG_IMAGEDESCRIPTION);
    const auto ome = [&](const QString& name) { return capture(description, R"(\s)" + name + R"(=["']([^"'\s]*))"); };
    if (const QString width = ome("PhysicalSizeX"); !width.isEmpty()) {
        const QString unit = ome("PhysicalSizeXUnit").replace("&#181;", "µ");
        return ifSquare(width.toDouble(), ome("PhysicalSizeY").toDouble(), unit.isEmpty() ? micrometres : unit);
    }
    if (const double size = capture(description, R"(\AAperio(?s).*\|MPP = ([\d.]+))").toDouble(); size > 0)
        return ifSquare(size, size, micrometres);

    const double width = 1.0 / field<float>(file, TIFFTAG_XRESOLUTION);
    const double height = 1.0 / field<float>(file, TIFFTAG_YRESOLUTION);
    if (const QString unit = capture(description, R"(\AImageJ=(?s).*\nunit=(\S+))"); !unit.isEmpty())
        return unit.startsWith("pixel") ? std::nullopt : ifSquare(width, height, unit);

    // Most programs write a resolution for printing, which is never this fine.
    constexpr double coarsestMicrometres = 10;
    const auto unit = field<std::uint16_t>(file, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    const double scale = unit == RESUNIT_CENTIMETER ? 10'000 : 25'400;
    if (unit == RESUNIT_NONE || width * scale > coarsestMicrometres)
        return {};
    return ifSquare(width * scale, height * scale, micrometres);
}

} // namespace houghscope
