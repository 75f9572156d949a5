#pragma once

#include "app/window/workspace.h"
#include "core/work.h"

#include <QObject>

namespace houghscope {

/// Edits go by their file's name. This takes them off a file whose contents are no longer those they were made on.
class ReplacedPictures : public QObject {
public:
    explicit ReplacedPictures(const Workspace& workspace);

    /// Of the files that have been shown, as they were then.
    const Fingerprints& fingerprints() const { return m_known; }
    /// For work that has just been opened. Returns whether anything was left out.
    bool adopt(const Fingerprints& saved);

private:
    bool check(const std::vector<std::string>& sources);

    Workspace m_workspace;
    Fingerprints m_known;
    std::string m_shown;
    bool m_isOffering = false;
};

} // namespace houghscope
