#pragma once

#include "app/io/pipe/spool.h"

namespace houghscope {

/// A kind of file that can be told from the one that follows it.
struct PipedFormat {
    QByteArrayView signature; ///< A question mark stands for any byte.
    /// Moves the file that the input is at into the spool, and waits for nothing beyond its end.
    void (*spool)(Spool&);
    /// Whether its signature is unlikely enough to count in the midst of other data.
    bool isDistinct = false;
};

inline constexpr QByteArrayView jpegSignature = "\xff\xd8\xff";
inline constexpr QByteArrayView mp4Signature{"\0???ftyp", 8};
inline constexpr qsizetype longestSignature = 12;

/// Null if the bytes begin no such file.
const PipedFormat* formatAt(QByteArrayView bytes);

/// Whether the format is one of those of streams, which record no end and so take the rest of the input.
bool isStream(const PipedFormat& format);

} // namespace houghscope
