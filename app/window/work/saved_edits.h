#pragma once

#include "app/io/source.h"
#include "app/window/document.h"
#include "core/work.h"

namespace houghscope {

/// `shown` is the frame on the screen. A picture that is in no file goes into the work itself, as does any such frame
/// with marks. Of the `known` fingerprints it keeps those of the files that have edits.
Work workOf(const Edits& edits, const SourceInfo& source, const Frame& shown, const Fingerprints& known);

/// The corrections, marks, dimensions and scale that were made on this source. False if there were none.
bool eraseEditsOn(Edits& edits, const std::string& source);

/// Null if the work was done on a camera. Throws InputError.
std::unique_ptr<Source> openSourceOf(const Work& work, const PixelAllocator& allocator = allocatePixels);

/// Decodes the frames that have marks, so it may take a while. Marks whose frames cannot be read are left out.
Edits editsOf(const Work& work);

} // namespace houghscope
