#pragma once

#include "app/window/measuring/point_picker.h"
#include "app/window/measuring/relation.h"
#include "core/verdicts.h"
#include "ui/action.h"
#include "ui/panels/inspect_panel.h"

namespace houghscope {

struct Overlay;
class PanelControls;

/// Measuring between shapes, and the checks that measurements are made into: their tools, panel and dimensions.
class InspectControls : public QObject {
public:
    InspectControls(const Workspace& workspace, ToolControls& tools, PointPicker& picker, PanelControls& panels);

private:
    /// Of the frames of a video or a camera that have been shown in turn, under one plan.
    struct Tally {
        PartTally parts;
        Plan plan;
        std::int64_t frame = -1;
    };

    void addTools(PointPicker& picker);
    void addActions();
    QAction& action(const Action& name) const;
    void showPanel() const;

    void choose(const CanvasPoint& at);
    void keep(Relation relation);
    void addCheck();
    void editCheck();
    void deleteCurrent();
    void openPlan();
    void savePlan();

    /// Each measures in the newest analysis, fills its part of the panel and adds to the overlay.
    void showOffers(Overlay& overlay);
    void showChecks(Overlay& overlay, std::vector<InspectPanel::Row>& rows);
    void showDimensions(Overlay& overlay, std::vector<InspectPanel::Row>& rows);
    /// Returns the tally as text.
    QString countPart(const Result& result, Inspection& inspection);
    void enableActions() const;

    Workspace m_workspace;
    ToolControls& m_tools;
    InspectPanel* m_panel;

    std::vector<Detection> m_chosen;
    std::vector<Relation> m_offers;
    std::optional<Inspection> m_inspection;
    std::optional<Tally> m_tally;
    std::vector<Relation> m_kept;      ///< As the document has them,
    std::vector<Relation> m_followed;  ///< and with their shapes as last seen.
    std::vector<std::size_t> m_listed; ///< Those of this source.
};

} // namespace houghscope
