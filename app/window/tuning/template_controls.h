#pragma once

#include "app/window/workspace.h"
#include "core/analyzer.h"
#include "ui/canvas/pane.h"

#include <QObject>
#include <QTimer>

#include <optional>
#include <vector>

namespace houghscope {

class ParamPanel;
class ToolControls;

/// The tools that make a template of a part of the picture, and rub out what is not wanted of it.
class TemplateControls : public QObject {
public:
    TemplateControls(const Workspace& workspace, ToolControls& tools, ParamPanel& panel);

private:
    /// A template while a stroke is being rubbed out of it.
    struct Rubbing {
        std::size_t model = 0;
        Homography fromPicture;
        Plane<Rgba> pixels;
    };

    void teach(const Region& region);
    /// Once the detector has learnt it, so that a blank one changes nothing.
    void add(Template taught);
    void rub(const CanvasPoint& at, bool starts);
    void keepRubbed();

    Workspace m_workspace;
    ToolControls& m_tools;
    std::optional<Rubbing> m_rubbing;
    QTimer m_soon;
};

/// The part of the result's picture within the region, as its detector sees it.
StoredPicture cutOut(const Result& result, const Region& region);

} // namespace houghscope
