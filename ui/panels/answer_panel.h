#pragma once

#include "core/export.h"

#include <QWidget>

#include <vector>

class QTabBar;
class QTableWidget;
class QVBoxLayout;

namespace houghscope {

/// The questions that can be asked of the shapes, and a table for each answer.
class AnswerPanel : public QWidget {
public:
    AnswerPanel();

    /// Adds buttons for the actions of `owner`, which it knows by name.
    void placeActions(const QObject& owner);
    /// One that is new comes to the front.
    void setTables(std::vector<AnswerTable> tables);
    /// Null if there is none.
    const AnswerTable* currentTable() const;

private:
    void fill();

    QVBoxLayout* m_column;
    QTabBar* m_tabs;
    QTableWidget* m_table;
    std::vector<AnswerTable> m_tables;
};

} // namespace houghscope
