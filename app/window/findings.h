#pragma once

#include "core/analyzer.h"
#include "ui/overlay/overlay_painter.h"

#include <QObject>

#include <set>

namespace houghscope {

class Document;
class Session;

/// The newest analysis as the user sees it: labelled, with a selection and a pinned result.
class Findings : public QObject {
    Q_OBJECT

public:
    struct Labelling {
        bool numbers = false;
        bool sizes = false;
        bool trails = true;
        bool wholeLines = true; ///< Whether lines go on, faintly, where no edge supports them.
    };

    Findings(Session& session, Document& document);

    const std::vector<Detection>& detections() const;
    /// With the selected, removed and pinned shapes marked.
    const Overlay& overlay() const { return m_overlay; }
    /// Without them.
    Overlay exportOverlay() const;
    void setLabelling(const Labelling& labelling);

    /// The nearest within `tolerance` of an outline, or else the smallest shape around the point.
    std::optional<Detection> detectionAt(Point point, double tolerance) const;

    /// In the order in which they were selected.
    const std::vector<Detection>& selection() const { return m_selection; }
    /// None if there are several.
    std::optional<Detection> selected() const;
    void setSelection(const std::vector<Detection>& detections);
    void select(const std::optional<Detection>& detection);
    /// Puts it into the selection, or takes it out.
    void toggleSelected(const Detection& detection);

    /// An added shape is deleted.
    void remove(const std::vector<Detection>& detections);
    /// Removes the detection here, or brings back the one that was removed.
    void toggleRemovalAt(Point point, double tolerance);
    std::size_t removedCount() const;
    void showRemoved(bool shown);

    void pin(bool pinned);
    /// The pinned result's counts; empty if none is pinned.
    const QString& pinnedCounts() const { return m_pinnedCounts; }

    /// Stands in the status bar in place of the counts, unless it is empty.
    const QString& headline() const { return m_headline; }
    void setHeadline(const QString& text);

    /// For when what annotating() adds has changed.
    void rebuild();

signals:
    /// The overlay is being made, and may be added to.
    void annotating(houghscope::Overlay& overlay);
    void changed();
    void selectionChanged();

private:
    const Analysis& analysis() const;
    void followSelection();
    OverlayItem itemOf(const Detection& detection) const;

    Session& m_session;
    Document& m_document;
    Labelling m_labelling;

    Overlay m_overlay;
    std::vector<Detection> m_wanted; ///< Outlasts the selection, which returns if the shapes do.
    std::vector<Detection> m_selection;
    std::set<Identity> m_selectedIds;
    bool m_showsRemoved = false;
    std::vector<OverlayItem> m_pinned;
    QString m_pinnedCounts;
    QString m_headline;
};

} // namespace houghscope
