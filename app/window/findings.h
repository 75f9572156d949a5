#pragma once

#include "core/analysis/tracking.h"
#include "ui/detection.h"
#include "ui/overlay_painter.h"

#include <QObject>

namespace houghscope {

struct Analysis;
class Document;
class Session;

/// The newest result as the user sees it: without what was removed, numbered, with a selection and a pinned result.
class Findings : public QObject {
    Q_OBJECT

public:
    struct Labelling {
        bool numbers = false;
        bool sizes = false;
        bool trails = true;
    };

    /// What an export is made from.
    struct Kept {
        Result result;
        std::optional<Tracks> tracks;
    };

    Findings(Session& session, Document& document);

    const std::vector<Detection>& detections() const { return m_detections; }
    Kept kept() const;
    /// With the selected, removed and pinned shapes marked.
    const Overlay& overlay() const { return m_overlay; }
    /// Without them.
    Overlay exportOverlay() const;
    void setLabelling(const Labelling& labelling);

    /// The nearest within `tolerance` of an outline, or else the smallest circle around the point.
    std::optional<Detection> detectionAt(Point point, double tolerance) const;

    const std::optional<Detection>& selected() const { return m_selected; }
    void select(const std::optional<Detection>& detection);

    void remove(const Detection& detection);
    /// Removes the detection here, or brings back the one that was removed.
    void toggleRemovalAt(Point point, double tolerance);
    std::size_t removedCount() const { return m_removed.size(); }

    void pin(bool pinned);
    /// The pinned result's counts; empty if none is pinned.
    const QString& pinnedCounts() const { return m_pinnedCounts; }

signals:
    void changed();
    void selectionChanged();

private:
    struct Removed {
        std::size_t item = 0; ///< Counted through the lines, segments and circles as shown.
        std::size_t removal = 0;
    };

    void rebuild();
    void findRemoved();
    void describe(const Analysis& analysis);
    void followSelection(const Analysis& analysis);
    bool isRemoved(std::size_t item) const;

    Session& m_session;
    Document& m_document;
    Labelling m_labelling;

    Overlay m_overlay;
    std::vector<Detection> m_detections;
    std::vector<Removed> m_removed;
    std::optional<Detection> m_wanted; ///< Outlasts the selection, which returns if the shape does.
    std::optional<Detection> m_selected;
    std::vector<OverlayItem> m_pinned;
    QString m_pinnedCounts;
};

} // namespace houghscope
