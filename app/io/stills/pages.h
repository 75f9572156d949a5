#pragma once

#include "app/io/source.h"

class QFile;

namespace houghscope {

/// The pictures in one file.
class Pages {
public:
    virtual ~Pages() = default;

    virtual int count() const = 0;
    /// Upright, and not yet stretched if it is deep. Throws LimitError, or Error with the cause alone.
    virtual Frame read(int index, const PixelAllocator& allocator) = 0;
    /// What is wrong with the file after its last page, or empty.
    virtual std::string faultAtEnd() const { return {}; }
    virtual std::optional<PixelSize> pixelSize() const { return {}; }
};

// Each gives null for contents that are not its own, and throws Error with the cause alone.
std::unique_ptr<Pages> openTiff(const QString& path);
/// PGM and PPM of more than 8 bits, which Qt would cut down to 8.
std::unique_ptr<Pages> openDeepPnm(const QString& path);
std::unique_ptr<Pages> openWithQt(const QString& path);

inline std::string cutAfterPage(int count)
{
    return "the file is cut short after page " + std::to_string(count) + "; copy it again";
}

} // namespace houghscope
