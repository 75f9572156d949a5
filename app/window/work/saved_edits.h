#pragma once

#include "app/io/source.h"
#include "app/window/document.h"
#include "core/formats/work.h"

namespace houghscope {

/// `shown` is the frame on the screen. A picture that is in no file goes into the work itself.
Work workOf(const Edits& edits, const SourceInfo& source, const Frame& shown);

/// Null if the work was done on a camera. Throws InputError.
std::unique_ptr<Source> openSourceOf(const Work& work, const PixelAllocator& allocator = allocatePixels);

/// Decodes the frames that have marks, so it may take a while. Marks whose frames cannot be read are left out.
Edits editsOf(const Work& work);

} // namespace houghscope
