#pragma once

#include <QFrame>

#include <map>
#include <optional>

class QBoxLayout;
class QComboBox;
class QLabel;
class QListWidget;
class QProgressBar;

namespace houghscope {

class SeriesPlot;

/// Under the timeline: the plot of a whole run, with its progress and its buttons.
class RunPanel : public QFrame {
    Q_OBJECT

public:
    RunPanel();

    /// The actions are children of `owner`.
    void placeActions(const QObject& owner);
    SeriesPlot& plot() { return *m_plot; }

    /// What can be plotted beside the count.
    void setProperties(const QStringList& titles);
    /// Plots this one as soon as there is one.
    void wantProperty(int index);
    /// -1 for the count.
    int chosenProperty() const;
    QString chosenTitle() const;

    /// Plots the first property if the run has a plan, and makes room for its verdicts.
    void setInspecting(bool isInspecting);
    /// By frame, the parts that failed and why.
    void setFailures(const std::map<std::int64_t, QString>& failures);
    void setCurrent(std::int64_t index);

    /// `progress` is a share, and there is none unless it is running.
    void showState(const QString& text, std::optional<double> progress, bool isOutdated);

signals:
    void plotChosen();
    void failureChosen(std::int64_t index);

private:
    QComboBox* m_choice;
    QComboBox* m_fit;
    QLabel* m_state;
    QProgressBar* m_progress;
    SeriesPlot* m_plot;
    QListWidget* m_failures;
    QBoxLayout* m_header;
    QWidget* m_exportShapes = nullptr;
    QWidget* m_exportVerdicts = nullptr;
    QWidget* m_cancel = nullptr;
    QWidget* m_rerun = nullptr;
    std::optional<QStringList> m_titles;
    int m_wanted = 0; ///< The choice, which returns with the shape after a new run.
};

} // namespace houghscope
