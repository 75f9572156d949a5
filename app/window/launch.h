#pragma once

#include "app/window_options.h"

namespace houghscope {

/// Makes the QApplication, runs the window until it closes, and returns the exit status.
int runWindow(int& argc, char** argv, const WindowOptions& options);

} // namespace houghscope
