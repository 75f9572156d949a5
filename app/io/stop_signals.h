#pragma once

namespace houghscope {

/// Makes the first Ctrl-C or termination request only set stopRequested(), so that files can be finished.
void deferStopSignals();
bool stopRequested();
/// Ends the process by the signal that was deferred, if any, so that a calling script stops too.
void obeyStopSignal();

} // namespace houghscope
