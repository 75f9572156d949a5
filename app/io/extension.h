#pragma once

#include <QFileInfo>

namespace houghscope {

/// The extensions have no dot, and match in either case.
inline bool hasExtension(const QString& path, const QStringList& extensions)
{
    return extensions.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

} // namespace houghscope
