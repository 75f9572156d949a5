#pragma once

#include "app/window/workspace.h"
#include "core/region.h"
#include "ui/canvas/canvas_input.h"

class QAction;

namespace houghscope {

class ToolControls;

/// Draws, moves and reshapes regions.
class RegionControls : public QObject {
public:
    RegionControls(const Workspace& workspace, ToolControls& tools);

protected:
    /// Delete takes away the polygon's corner at the cursor.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Where a region is among the parameters.
    struct Slot {
        std::vector<Region> RegionParams::* list;
        std::size_t index;
    };
    using Reshape = std::function<Region(Region, Point offset)>;

    void addTools();
    void addRegion(Region::Shape shape, std::vector<Point> points);

    /// Those that the tool in hand can change.
    std::vector<std::pair<Slot, Region>> editable() const;
    std::optional<CanvasInput::Grip> gripAt(const CanvasPoint& at) const;
    CanvasInput::Grip grip(Slot slot, const Region& region, Qt::CursorShape cursor, const Reshape& reshape) const;
    void replace(const QString& description, Slot slot, const Region& region) const;
    void showHandles();

    Workspace m_workspace;
    ToolControls& m_tools;
    QAction* m_exclude = nullptr;
    std::vector<Region> m_handled; ///< Those at the cursor, which show their handles.
};

} // namespace houghscope
