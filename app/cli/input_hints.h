#pragma once

#include "app/cli/detect_options.h"

namespace houghscope {

/// The input itself, or a folder's files, after saying what that leaves out. Throws InputError.
QStringList filesOf(const QString& input);

/// Says on standard error what is worth knowing about the inputs of one run, each thing once.
class InputHints {
public:
    explicit InputHints(const DetectOptions& options);

    void beginInput(const SourceInfo& info);

private:
    const DetectOptions& m_options;
    std::optional<PixelSize> m_offered;
};

} // namespace houghscope
