#pragma once

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QVBoxLayout;

namespace houghscope {

struct Params;
struct ParamSpec;

/// The controls for one row of the parameter table. Its object name is the key.
class ParamRow : public QWidget {
    Q_OBJECT

public:
    static ParamRow* make(const ParamSpec& spec);

    /// `resolved` gives the value that `auto` chose.
    virtual void display(const Params& params, const Params& resolved);

    const ParamSpec& spec() const { return m_spec; }
    /// Whether the value shown is not the default.
    bool isChanged() const;

signals:
    /// The value is written as its flag would take it.
    void edited(const QString& key, const QString& value);
    /// The slider has been taken hold of, or let go.
    void held(const QString& key, bool down);
    /// A key is about to move the slider.
    void nudged(const QString& key);

protected:
    explicit ParamRow(const ParamSpec& spec);

    virtual void showValue(const QString& value, const QString& resolved) = 0;
    void edit(const QString& value);
    /// On the label's line.
    void addEditor(QWidget* editor);
    void addBelow(QWidget* widget);

private:
    const ParamSpec& m_spec;
    QString m_default;
    QString m_shown;
    QVBoxLayout* m_lines;
    QHBoxLayout* m_firstLine;
    QAction* m_reset;
    QLabel* m_label;
};

} // namespace houghscope
