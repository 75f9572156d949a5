#pragma once

#include "app/window/controls/lookup.h"
#include "app/window/workspace.h"
#include "core/params.h"

#include <QImage>
#include <QObject>
#include <QTimer>

#include <memory>

class QPainter;

namespace houghscope {

struct Pane;
class ParamPanel;

/// While a slider is held, and for a moment after a key has moved it, shows on the picture what it acts on.
class SliderPreview : public QObject {
public:
    SliderPreview(const Workspace& workspace, ParamPanel& panel);

private:
    struct EdgeChanges {
        QImage picture;
        int count = 0;
        int gained = 0;
        int lost = 0;
    };

    void begin(const QString& key);
    void end();
    void askForEdges();
    bool showsEdges() const;

    void paint(QPainter& painter, const Pane& pane) const;
    /// Each returns its caption.
    QString paintEdges(QPainter& painter, const Pane& pane) const;
    QString paintBins(QPainter& painter, const Pane& pane) const;
    QString paintRejected(QPainter& painter, const Pane& pane) const;
    void paintRadiusRange(QPainter& painter, const Pane& pane) const;

    Workspace m_workspace;
    std::string m_key; ///< Empty while none is held.
    bool m_isHeld = false;
    QTimer m_linger;
    std::shared_ptr<std::vector<EdgePoint>> m_edgesBefore;
    std::int64_t m_frameBefore = 0;
    Lookup<EdgeChanges> m_edges;
};

} // namespace houghscope
