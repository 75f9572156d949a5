#pragma once

#include "ui/overlay/to_qt.h"

#include <QColor>
#include <QIcon>

namespace houghscope {

/// The colours of what is painted by hand; resources/style.qss takes them from the palette.
namespace theme {
inline constexpr QColor canvas(0x13, 0x15, 0x18);
inline constexpr QColor field(0x1a, 0x1d, 0x21);
inline constexpr QColor panel(0x24, 0x27, 0x2d);
inline constexpr QColor raised(0x32, 0x37, 0x3f);
inline constexpr QColor line(0x45, 0x4b, 0x55);
inline constexpr QColor muted(0x97, 0xa0, 0xab);
inline constexpr QColor text(0xe1, 0xe5, 0xea);
inline constexpr QColor accent(0x5a, 0xa9, 0xf0);
inline constexpr QColor selection(0x2b, 0x4f, 0x73);
inline constexpr QColor evidence(0x5c, 0xff, 0xb8); ///< Votes and edge pixels that the cursor or selection points at.
} // namespace theme

/// Styles the whole application.
void applyTheme();

/// From resources/icons, without the extension.
QIcon icon(const QString& name);
QByteArray readResource(const QString& path);

} // namespace houghscope
