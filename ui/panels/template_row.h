#pragma once

#include "core/params.h"
#include "ui/panels/param_row.h"

namespace houghscope {

/// Shows each template with the outline that was learnt, and lets it be renamed or removed.
class TemplateRow final : public ParamRow {
    Q_OBJECT

public:
    explicit TemplateRow(const ParamSpec& spec);

    /// Adds buttons for the actions of `owner`, which it knows by name.
    void placeActions(const QObject& owner);
    void display(const Params& params, const Params& resolved) override;

protected:
    void showValue(const QString& /*value*/, const QString& /*resolved*/) override {}

private:
    QWidget* makeEntry(std::size_t index);
    void offer(const std::vector<Template>& templates);

    QVBoxLayout* m_entries;
    KindParams<Match> m_shown;
};

} // namespace houghscope
