#pragma once

#include "core/inspection.h"

#include <functional>

class QWidget;

namespace houghscope {

/// A name that the plan does not have yet, and round limits about the value.
Check suggestedCheck(Quantity quantity, const Measurement& now, const Plan& plan, const ScaleParams& scale);

/// Lets the user change a check's name and limits, and returns at once. `plan` holds the names that are taken.
/// `take` may refuse by throwing an Error.
void askForCheck(QWidget& window, const Check& check, const std::optional<Measurement>& now, const Plan& plan,
                 const ScaleParams& scale, const std::function<void(const Check&)>& take);

} // namespace houghscope
