#pragma once

#include "ui/overlay/dimensions.h"

#include <QWidget>

class QLabel;
class QTableWidget;
class QVBoxLayout;

namespace houghscope {

/// Lists what can be measured between the chosen shapes, and below that the checks and the dimensions that are kept.
class InspectPanel : public QWidget {
    Q_OBJECT

public:
    struct Row {
        QString name;
        QString value;
        Grade grade = Grade::None;
        // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
        QString details = {};
    };

    InspectPanel();

    /// Adds buttons for the actions of `owner`, which it knows by name.
    void placeActions(const QObject& owner);

    /// `hint` says what to click next.
    void setOffers(const std::vector<Row>& rows, const QString& hint);
    void setKept(const std::vector<Row>& rows);
    void setVerdict(const QString& text, Grade grade);
    /// Why it failed, and the parts so far. An empty text takes no room.
    void setRemarks(const QString& reasons, const QString& tally);

    /// Rows, or -1.
    int currentOffer() const;
    int currentKept() const;

signals:
    void currentChanged();
    void offerActivated();
    void keptActivated();
    void deletePressed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QVBoxLayout* m_column;
    QLabel* m_hint;
    QTableWidget* m_offers;
    QLabel* m_verdict;
    QLabel* m_reasons;
    QLabel* m_tally;
    QTableWidget* m_kept;
};

} // namespace houghscope
