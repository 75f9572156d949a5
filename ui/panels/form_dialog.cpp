#include "ui/panels/form_dialog.h"

#include "core/error.h"
#include "ui/widgets.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>

#include <cmath>

namespace houghscope {

std::optional<double> typedNumber(const QString& typed, const QString& unit)
{
    QString number = typed.trimmed();
    if (number.endsWith(unit))
        number.chop(unit.size());
    // Before exactly three digits, a comma may as well mark thousands.
    static const QRegularExpression decimalComma(R"(,(?!\d{3}\s*$))");
    bool isNumber = false;
    const double value = number.replace(decimalComma, ".").toDouble(&isNumber);
    return isNumber && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

FormDialog::FormDialog(QWidget& parent, const QString& title, const QString& introduction)
    : QDialog(&parent)
    , m_form(new QFormLayout)
    , m_problem(makeLabel({}, "problem"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    QLabel* heading = makeLabel(introduction);
    heading->setWordWrap(true);
    heading->setMinimumWidth(320);
    m_problem->setObjectName("problem");
    m_problem->setWordWrap(true);
    m_problem->hide();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->setSpacing(10);
    column->addWidget(heading);
    column->addLayout(m_form);
    column->addWidget(m_problem);
    column->addWidget(buttons);
}

QLineEdit* FormDialog::addField(const QString& name, const QString& label, const QString& text)
{
    auto* field = new QLineEdit(text);
    field->setObjectName(name);
    field->selectAll();
    addRow(label, field);
    return field;
}

void FormDialog::addRow(const QString& label, QWidget* editor)
{
    editor->setAccessibleName(label);
    m_form->addRow(makeLabel(label), editor);
    if (m_form->rowCount() == 1)
        editor->setFocus();
}

std::optional<double> FormDialog::numberIn(QLineEdit* field, const QString& unit)
{
    const std::optional<double> number = typedNumber(field->text(), unit);
    if (number ? std::abs(*number) <= 1e9 : field->text().trimmed().isEmpty())
        return number;
    field->setFocus();
    field->selectAll();
    throw ParamError(
        (field->accessibleName() + ": '" + field->text() + "' is not a number such as 23.25").toStdString());
}

void FormDialog::showProblem(const QString& text)
{
    m_problem->setText(text);
    m_problem->setVisible(!text.isEmpty());
}

void FormDialog::ask(std::function<void()> take)
{
    m_take = std::move(take);
    open();
}

void FormDialog::accept()
{
    try {
        m_take();
        QDialog::accept();
    } catch (const Error& error) {
        showProblem(error.what());
    }
}

} // namespace houghscope
