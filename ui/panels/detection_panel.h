#pragma once

#include "core/kind.h"
#include "ui/overlay/captions.h"

#include <QWidget>

class QSortFilterProxyModel;
class QTabBar;
class QTableView;

namespace houghscope {

class DetectionModel;
class HistogramPlot;

/// A sortable table for each kind of shape, and a histogram of their sizes.
class DetectionPanel : public QWidget {
    Q_OBJECT

public:
    DetectionPanel();

    void setDetections(std::vector<Detection> detections, const Params& params);
    void setSelection(const std::vector<Detection>& detections);

    QSize sizeHint() const override { return {310, 500}; }

signals:
    void chosen(const std::vector<houghscope::Detection>& detections);

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const Kind& shownKind() const;
    void refresh();
    void showSelection();
    void reportSelection();
    void plotSizes();

    QTabBar* m_kinds;
    DetectionModel* m_model;
    QSortFilterProxyModel* m_sorted;
    QTableView* m_table;
    HistogramPlot* m_sizes;

    std::vector<Detection> m_detections;
    KindSet m_sought;
    Params m_params;
    std::vector<Identity> m_selection;
    bool m_showing = false; ///< The selection is being set here, not by the user.
};

} // namespace houghscope
