#pragma once

#include "app/window/tuning/ask_controls.h"
#include "app/window/tuning/mark_controls.h"
#include "app/window/tuning/searches.h"
#include "core/tuning.h"

namespace houghscope {

class PanelControls;

/// The Tune panel: asking, marking, and the searches that turn marks into parameters.
class TuningControls : public QObject {
public:
    TuningControls(const Workspace& workspace, ToolControls& tools, PanelControls& panels);

private:
    using Tuner = std::function<Tuning(Pipeline&, const Params& start, const KeepGoing&)>;

    void addSearches(ToolControls& tools);
    void start(const QString& name, bool ignoresUnmarked, const Tuner& search);

    Workspace m_workspace;
    TuningPanel* m_panel;
    Searches m_searches;
    AskControls m_ask;
    MarkControls m_marks;
    Params m_reported; ///< What the scores on show are of.
};

} // namespace houghscope
