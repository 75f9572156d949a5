#pragma once

#include "app/io/pipe/spool.h"

namespace houghscope {

/// A TIFF records no length: it ends with the last byte that any of its directories points to.
void spoolTiff(Spool& spool);

} // namespace houghscope
