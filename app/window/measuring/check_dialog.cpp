#include "app/window/measuring/check_dialog.h"

#include "core/error.h"
#include "core/measuring.h"
#include "core/text.h"
#include "ui/overlay/captions.h"
#include "ui/overlay/dimensions.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/form_dialog.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QRegularExpression>

#include <algorithm>

namespace houghscope {
namespace {

QString textOf(std::optional<double> limit)
{
    return limit ? toQt(formatNumber(*limit)) : QString();
}

/// Of "10 ± 0.1", "10 +- 0.1" or "10 +0.2 -0.1".
std::optional<std::pair<double, double>> typedLimits(QString text, const QString& unit)
{
    static const QRegularExpression bothWays(R"(^\s*(.+?)\s*(?:±|\+/?-)\s*([^+-]+)$)");
    static const QRegularExpression eachWay(R"(^\s*(-?[^+-]+?)\s*([+-][^+/-]+?)\s*/?\s*([+-][^+-]+)$)");
    text.replace(u'−', '-');
    const QRegularExpressionMatch both = bothWays.match(text);
    const QRegularExpressionMatch match = both.hasMatch() ? both : eachWay.match(text);
    const auto number = [&](int group) { return typedNumber(match.captured(group).remove('+'), unit); };
    const std::optional<double> nominal = number(1);
    const std::optional<double> deviation = number(2);
    const std::optional<double> other = both.hasMatch() ? -deviation.value_or(0) : number(3);
    return nominal && deviation && other ? std::optional(limitsOf(*nominal, *deviation, *other)) : std::nullopt;
}

/// Keeps the field that has nominal and tolerance in step with the two that have the limits.
void linkLimits(QLineEdit* tolerance, QLineEdit* min, QLineEdit* max, const QString& unit)
{
    const auto showTolerance = [=] {
        constexpr int digits = 9;
        const std::optional<double> low = typedNumber(min->text(), unit);
        const std::optional<double> high = typedNumber(max->text(), unit);
        tolerance->setText(low && high && *low <= *high ? toQt(formatDigits((*low + *high) / 2, digits) + " ± " +
                                                               formatDigits((*high - *low) / 2, digits))
                                                        : QString());
    };
    showTolerance();
    tolerance->setPlaceholderText("10 +- 0.1, or 10 +0.2 -0.1");
    for (const QLineEdit* limit : {min, max})
        QObject::connect(limit, &QLineEdit::textEdited, tolerance, showTolerance);
    QObject::connect(tolerance, &QLineEdit::textEdited, tolerance, [=](const QString& text) {
        if (const auto limits = typedLimits(text, unit)) {
            min->setText(textOf(limits->first));
            max->setText(textOf(limits->second));
        }
    });
}

} // namespace

Check suggestedCheck(Quantity quantity, const Measurement& now, const Plan& plan, const ScaleParams& scale)
{
    const double value = now.value;
    Check check{{}, quantity, {}, {}, {}};
    for (int n = 1; check.name.empty() || std::ranges::count(plan.checks, check.name, &Check::name) > 0; ++n)
        check.name = std::string(keyOf(quantity)) + " " + std::to_string(n);

    const double lengthStep =
        scale.isSet() ? std::pow(10, std::floor(std::log10(std::abs(value) + 1e-9) + 0.3) - 2) : 1;
    const double step = quantity == Quantity::Angle ? 0.5 : lengthStep;
    const auto limit = [&](double steps) {
        return parseNumber(formatDigits((std::round(value / step) + steps) * step, 9));
    };
    // The part that is being taught is a good one, so it passes with room to spare.
    constexpr double uncertainties = 4;
    const Extremes extremes = now.extremes.value_or(Extremes{value, value, {}, {}});
    const double spread =
        std::max(extremes.max - value, value - extremes.min) + uncertainties * now.uncertainty.value_or(0);
    if (isDeviation(quantity)) {
        check.max = parseNumber(formatDigits(2 * (value + spread), 1));
        return check;
    }
    const double steps = std::ceil((spread + std::abs(value - limit(0))) / step);
    check.min = limit(-std::max(steps, 1.0));
    check.max = limit(std::max(steps, 1.0));
    return check;
}

void askForCheck(QWidget& window, const Check& check, const std::optional<Measurement>& now, const Plan& plan,
                 const ScaleParams& scale, const std::function<void(const Check&)>& take)
{
    const QString unit = check.quantity == Quantity::Angle ? "°" : sizeUnit(scale);
    const QString measured =
        now ? "The " + toQt(keyOf(check.quantity)) + " here is " + valueText(check.quantity, *now, scale) + ". " : "";
    auto* dialog = new FormDialog(window, "Check", measured + "Leave a limit empty to have none.");
    QLineEdit* name = dialog->addField("name", "Name", toQt(check.name));
    QLineEdit* min = dialog->addField("min", "At least, " + unit, textOf(check.min));
    QLineEdit* max = dialog->addField("max", "At most, " + unit, textOf(check.max));
    QLineEdit* tolerance = dialog->addField("tolerance", "Or nominal ± tolerance");
    linkLimits(tolerance, min, max, unit);
    auto* whole = new QCheckBox("Must be whole, and within the limits all along");
    whole->setObjectName("whole");
    whole->setChecked(check.needsWholeOutline);
    dialog->addRow("Outline", whole);
    dialog->ask([=, others = plan.checks] {
        if (!tolerance->text().trimmed().isEmpty() && !typedLimits(tolerance->text(), unit))
            throw ParamError("Type a nominal value and its tolerance, such as 10 +- 0.1.");
        const Check typed{
            name->text().trimmed().toStdString(), check.quantity,    check.features, FormDialog::numberIn(min, unit),
            FormDialog::numberIn(max, unit),      whole->isChecked()};
        if (typed.name.empty())
            throw ParamError("Give the check a name.");
        if (typed.name != check.name && std::ranges::count(others, typed.name, &Check::name) > 0)
            throw ParamError("Another check has this name.");
        validate(typed);
        take(typed);
    });
}

} // namespace houghscope
