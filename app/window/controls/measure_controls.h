#pragma once

#include "app/window/workspace.h"
#include "core/params.h"

#include <QObject>

#include <map>

namespace houghscope {

struct Overlay;
class MeasurePanel;
class ToolControls;

/// The tools that set the scale, and the Measure panel.
class MeasureControls : public QObject {
public:
    MeasureControls(const Workspace& workspace, ToolControls& tools, MeasurePanel& panel);

private:
    void addScaleTools(ToolControls& tools);
    void addSharing();
    void offerConversion(const QString& before);
    void showCalibration();
    void askForLength(const QString& what, double pixels, Point at);
    void tagReferences(Overlay& overlay) const;

    Workspace m_workspace;
    QString m_told;
    /// The picture of each reference, by its length and pixels, which a scale for all pictures no longer names.
    std::map<std::pair<double, double>, std::string> m_origins;
};

} // namespace houghscope
