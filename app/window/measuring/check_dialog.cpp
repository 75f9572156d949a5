#include "app/window/measuring/check_dialog.h"

#include "core/analysis/checks.h"
#include "core/analysis/relations.h"
#include "core/error.h"
#include "core/formats/text.h"
#include "ui/overlay/captions.h"
#include "ui/overlay/dimensions.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/form_dialog.h"

#include <QLineEdit>

#include <algorithm>

namespace houghscope {

Check suggestedCheck(Quantity quantity, double value, const Plan& plan, const ScaleParams& scale)
{
    Check check{{}, quantity, {}, {}, {}};
    for (int n = 1; check.name.empty() || std::ranges::count(plan.checks, check.name, &Check::name) > 0; ++n)
        check.name = std::string(keyOf(quantity)) + " " + std::to_string(n);

    const double lengthStep =
        scale.isSet() ? std::pow(10, std::floor(std::log10(std::abs(value) + 1e-9) + 0.3) - 2) : 1;
    const double step = quantity == Quantity::Angle ? 0.5 : lengthStep;
    const auto limit = [&](double steps) {
        return parseNumber(formatDigits((std::round(value / step) + steps) * step, 9));
    };
    check.max = quantity == Quantity::Concentricity ? parseNumber(formatDigits(2 * value, 1)) : limit(1);
    if (quantity != Quantity::Concentricity)
        check.min = limit(-1);
    return check;
}

void askForCheck(QWidget& window, const Check& check, const std::optional<Measurement>& now, const Plan& plan,
                 const ScaleParams& scale, const std::function<void(const Check&)>& take)
{
    const QString unit = check.quantity == Quantity::Angle ? "°" : sizeUnit(scale);
    const QString measured =
        now ? "The " + toQt(keyOf(check.quantity)) + " here is " + valueText(check.quantity, *now, scale) + ". " : "";
    auto* dialog = new FormDialog(window, "Check", measured + "Leave a limit empty to have none.");
    const auto text = [](std::optional<double> limit) { return limit ? toQt(formatNumber(*limit)) : QString(); };
    QLineEdit* name = dialog->addField("name", "Name", toQt(check.name));
    QLineEdit* min = dialog->addField("min", "At least, " + unit, text(check.min));
    QLineEdit* max = dialog->addField("max", "At most, " + unit, text(check.max));
    dialog->ask([=, others = plan.checks] {
        const Check typed{name->text().trimmed().toStdString(), check.quantity, check.features,
                          FormDialog::numberIn(min, unit), FormDialog::numberIn(max, unit)};
        if (typed.name.empty())
            throw ParamError("Give the check a name.");
        if (typed.name != check.name && std::ranges::count(others, typed.name, &Check::name) > 0)
            throw ParamError("Another check has this name.");
        validate(typed);
        take(typed);
    });
}

} // namespace houghscope
