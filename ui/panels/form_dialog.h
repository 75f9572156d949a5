#pragma once

#include <QDialog>

#include <functional>
#include <optional>

class QFormLayout;
class QLabel;
class QLineEdit;

namespace houghscope {

/// A number as a person types it: perhaps with a decimal comma, or with the unit after it. Empty if it is none.
std::optional<double> typedNumber(const QString& typed, const QString& unit);

/// A few fields to fill in. It deletes itself, and stays open with the message while what is typed is refused.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    FormDialog(QWidget& parent, const QString& title, const QString& introduction);

    QLineEdit* addField(const QString& name, const QString& label, const QString& text = {});
    void addRow(const QString& label, QWidget* editor);
    /// Empty for an empty field. Throws ParamError, naming the field, for one that holds no number.
    static std::optional<double> numberIn(QLineEdit* field, const QString& unit);

    /// Under the fields. An empty text hides it.
    void showProblem(const QString& text);

    /// Returns at once. `take` is called on OK, and refuses by throwing an Error.
    void ask(std::function<void()> take);
    void accept() override;

private:
    QFormLayout* m_form;
    QLabel* m_problem;
    std::function<void()> m_take;
};

} // namespace houghscope
