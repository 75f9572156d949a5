#pragma once

#include "app/window/workspace.h"
#include "core/lens.h"

#include <QObject>

namespace houghscope {

/// The actions that estimate, load and clear the lens.
class LensControls : public QObject {
public:
    explicit LensControls(const Workspace& workspace);

private:
    void estimate();
    /// Asks for the model if the file does not say.
    void load(const QString& path);
    /// The plane's marks move with the picture, so that they stay on what they mark.
    void setLens(const std::function<LensParams()>& lens);

    Workspace m_workspace;
};

} // namespace houghscope
