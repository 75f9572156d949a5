#pragma once

#include "tests/bench/peers.h"

#include <QDir>

namespace houghscope::bench {

/// The F1 that `tools/score` among the samples gives the detector on `labelled/SET`, as "circles 0.95, clutter 0.71".
/// `kind` is that script's. Throws Error if it fails.
std::string accuracyOf(const Peer& detector, const QDir& samples, const QString& kind, const QStringList& sets);

} // namespace houghscope::bench
