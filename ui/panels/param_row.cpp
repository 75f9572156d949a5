#include "ui/panels/param_row.h"

#include "core/param_table.h"
#include "ui/panels/angle_dial.h"
#include "ui/panels/slider.h"
#include "ui/panels/template_row.h"
#include "ui/panels/unscrolled.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QStyle>
#include <QToolButton>

#include <cmath>

namespace houghscope {
namespace {

QString numberText(double number)
{
    return QString::number(number, 'g', 9);
}

/// Takes three decimals but shows only those needed, with a point as flags and presets have.
class NumberBox : public Unscrolled<QDoubleSpinBox> {
public:
    explicit NumberBox(const ParamSpec& spec)
        : m_endsUnlimited(spec.range.usualMax < spec.range.max && toQt(spec.get({})).toDouble() == spec.range.max)
    {
        setLocale(QLocale::c());
        setDecimals(spec.kind == ParamKind::Integer ? 0 : 3);
        setRange(spec.range.min, spec.range.max);
        setSingleStep(spec.range.step);
        setSuffix(spec.unit.empty() || spec.unit == "°" ? toQt(spec.unit) : " " + toQt(spec.unit));
        setKeyboardTracking(false);
        setButtonSymbols(NoButtons);
        setAlignment(Qt::AlignRight);
        setFixedWidth(80);
    }

    /// Whether the greatest value is the default, and stands for no limit.
    bool endsUnlimited() const { return m_endsUnlimited; }

    QString textFromValue(double number) const override
    {
        return m_endsUnlimited && number == maximum() ? infinity : numberText(number);
    }

    double valueFromText(const QString& text) const override
    {
        return isUnlimited(text) ? maximum() : QDoubleSpinBox::valueFromText(text);
    }

    QValidator::State validate(QString& input, int& position) const override
    {
        if (input.contains(','))
            input.replace(',', '.');
        // What is typed after the unit belongs before it. Qt has already added the unit again.
        if (!suffix().isEmpty() && input.count(suffix()) == 2) {
            input.remove(input.indexOf(suffix()), suffix().size());
            position = static_cast<int>(input.size() - suffix().size());
        }
        // Typing beside the sign replaces it.
        if (input.contains(infinity) && !isUnlimited(input)) {
            position -= input.indexOf(infinity) < position ? 1 : 0;
            input.remove(infinity);
        }
        return isUnlimited(input) ? QValidator::Acceptable : QDoubleSpinBox::validate(input, position);
    }

private:
    static constexpr QChar infinity = u'∞';

    bool isUnlimited(const QString& text) const { return m_endsUnlimited && text == infinity + suffix(); }

    bool m_endsUnlimited;
};

class NumberRow final : public ParamRow {
public:
    explicit NumberRow(const ParamSpec& spec)
        : ParamRow(spec)
        , m_range(spec.range)
        , m_origin(spec.kind == ParamKind::Integer ? spec.range.min : 0)
        , m_box(new NumberBox(spec))
    {
        m_auto->setText("Auto");
        m_auto->setObjectName("auto");
        m_auto->setCheckable(true);
        m_auto->setProperty("role", "chip");
        m_auto->setToolTip("Let the picture decide; the value chosen shows in blue");
        addEditor(m_auto);
        m_auto->setVisible(spec.allowsAuto);
        addEditor(m_box);
        addBelow(m_slider);
        connect(m_slider, &QSlider::actionTriggered, this, [this](int action) {
            if (action != QSlider::SliderMove)
                emit nudged(objectName());
        });
        m_slider->setCurved(position(m_range.usualMax) > 150 && spec.unit != "°");

        connect(m_auto, &QToolButton::clicked, this,
                [this](bool automatic) { automatic ? edit(toQt(autoText)) : editNumber(m_box->value()); });
        connect(m_box, &QDoubleSpinBox::valueChanged, this, [this](double value) { editNumber(value); });
        connect(m_slider, &QSlider::valueChanged, this, [this](int position) {
            const bool isUnlimited = m_box->endsUnlimited() && position == m_slider->maximum();
            editNumber(isUnlimited ? m_range.max : m_origin + position * m_range.step);
        });
        connect(m_slider, &QSlider::sliderPressed, this, [this] { emit held(objectName(), true); });
        connect(m_slider, &QSlider::sliderReleased, this, [this] { emit held(objectName(), false); });
    }

protected:
    void showValue(const QString& value, const QString& resolved) override
    {
        const bool automatic = value == toQt(autoText);
        bool known = false;
        double number = (automatic ? resolved : value).toDouble(&known);
        if (!known)
            number = m_range.min;
        else if (automatic)
            number = QString::number(number, 'f', m_range.step < 1 ? 2 : 0).toDouble();

        const QSignalBlocker quietBox(m_box);
        const QSignalBlocker quietSlider(m_slider);
        m_auto->setChecked(automatic);
        m_slider->setHollow(automatic);
        // Auto changes with live frames, and must not wipe what is being typed.
        if (!automatic || !m_automatic || !m_box->hasFocus()) {
            m_box->setSpecialValueText(known ? "" : "–");
            m_box->setValue(number);
        }
        if (!m_slider->isSliderDown()) {
            // The greatest value stands for no limit, and must not squeeze the useful ones into a corner.
            const double needed = number < m_range.max ? std::abs(number) : 0;
            const double doublings = std::ceil(std::log2(std::max(1.0, needed / m_range.usualMax)));
            const double tolerance = m_range.usualMax * std::exp2(doublings);
            m_slider->setRange(position(std::max(-tolerance, m_range.min)), position(std::min(tolerance, m_range.max)));
            m_slider->setValue(position(number));
        }
        if (std::exchange(m_automatic, automatic) != automatic) {
            m_box->setProperty("automatic", automatic);
            m_box->style()->polish(m_box);
        }
    }

private:
    int position(double value) const { return static_cast<int>(std::lround((value - m_origin) / m_range.step)); }
    void editNumber(double value) { edit(numberText(std::clamp(value, m_range.min, m_range.max))); }

    ParamRange m_range;
    double m_origin;
    bool m_automatic = false;
    QToolButton* m_auto = new QToolButton;
    NumberBox* m_box;
    Slider* m_slider = new Slider;
};

class ChoiceRow final : public ParamRow {
public:
    explicit ChoiceRow(const ParamSpec& spec)
        : ParamRow(spec)
    {
        for (const std::string_view choice : spec.choices)
            m_box->addItem(toQt(choice));
        m_box->setFixedWidth(112);
        addEditor(m_box);
        connect(m_box, &QComboBox::currentTextChanged, this, [this](const QString& choice) { edit(choice); });
    }

protected:
    void showValue(const QString& value, const QString& /*resolved*/) override
    {
        const QSignalBlocker quiet(m_box);
        m_box->setCurrentText(value);
    }

private:
    QComboBox* m_box = new Unscrolled<QComboBox>;
};

class TextRow : public ParamRow {
public:
    explicit TextRow(const ParamSpec& spec)
        : ParamRow(spec)
    {
        m_box->setFixedWidth(spec.allowsAuto ? 112 : 160);
        m_box->setMaxLength(std::numeric_limits<int>::max());
        m_box->setPlaceholderText(spec.key == "angles" ? "such as 45:62,115:130" : "none");
        addEditor(m_box);
        connect(m_box, &QLineEdit::editingFinished, this, [this] {
            m_box->setModified(false);
            edit(m_box->text().isEmpty() && this->spec().allowsAuto ? toQt(autoText) : m_box->text());
        });
    }

protected:
    void showValue(const QString& value, const QString& resolved) override
    {
        const bool automatic = spec().allowsAuto && value == toQt(autoText);
        if (automatic)
            m_box->setPlaceholderText(resolved == value ? value : value + ": " + resolved);
        // Auto changes with live frames, and must not wipe what is being typed.
        if (automatic && m_box->hasFocus() && m_box->isModified())
            return;
        m_box->setText(automatic ? "" : value);
        m_box->setCursorPosition(0);
    }

private:
    QLineEdit* m_box = new QLineEdit;
};

class AngleRow final : public TextRow {
public:
    explicit AngleRow(const ParamSpec& spec)
        : TextRow(spec)
    {
        auto* below = new QWidget;
        QLabel* hint = makeLabel(
            "Drag round the dial to keep only lines that run that way. Double-click a range to drop it.", "muted");
        hint->setWordWrap(true);
        auto* layout = new QHBoxLayout(below);
        layout->setContentsMargins({});
        layout->addWidget(m_dial);
        layout->addWidget(hint, 1);
        addBelow(below);
        connect(m_dial, &AngleDial::edited, this,
                [this](const std::vector<AngleRange>& ranges) { edit(toQt(anglesText(ranges))); });
        connect(m_dial, &AngleDial::held, this, [this](bool down) { emit held(objectName(), down); });
    }

protected:
    void showValue(const QString& value, const QString& resolved) override
    {
        TextRow::showValue(value, resolved);
        m_dial->setRanges(changed({}, {{spec().key, value.toStdString()}}).angles);
    }

private:
    AngleDial* m_dial = new AngleDial;
};

/// A range about a middle, whose width a slider sets.
class SpreadRow final : public TextRow {
public:
    explicit SpreadRow(const ParamSpec& spec)
        : TextRow(spec)
        , m_isAngle(spec.unit == "°")
    {
        m_slider->setRange(0, m_isAngle ? halfTurn : maxPercent);
        addBelow(m_slider);
        connect(m_slider, &QSlider::valueChanged, this, [this](int spread) {
            const double factor = 1 + spread / 100.0;
            const QString angles = spread == halfTurn ? "0:360" : QString("%1:%2").arg(-spread).arg(spread);
            edit(m_isAngle ? angles : toQt(rounded(1 / factor, 2) + ":" + rounded(factor, 2)));
        });
        connect(m_slider, &QSlider::sliderPressed, this, [this] { emit held(objectName(), true); });
        connect(m_slider, &QSlider::sliderReleased, this, [this] { emit held(objectName(), false); });
    }

protected:
    void showValue(const QString& value, const QString& resolved) override
    {
        TextRow::showValue(value, resolved);
        const double from = value.section(':', 0, 0).toDouble();
        const double to = value.section(':', 1).toDouble();
        const QSignalBlocker quiet(m_slider);
        if (!m_slider->isSliderDown())
            m_slider->setValue(
                qRound(m_isAngle ? (to - from + (to < from ? 360 : 0)) / 2 : 100 * (std::sqrt(to / from) - 1)));
    }

private:
    static constexpr int halfTurn = 180;
    static constexpr int maxPercent = 150;

    bool m_isAngle;
    Slider* m_slider = new Slider;
};

} // namespace

ParamRow* ParamRow::make(const ParamSpec& spec)
{
    if (spec.key == "angles")
        return new AngleRow(spec);
    if (spec.key == "template")
        return new TemplateRow(spec);
    if (spec.key == "template-scale" || spec.key == "template-angles")
        return new SpreadRow(spec);
    if (spec.range.usualMax > 0)
        return new NumberRow(spec);
    if (spec.kind == ParamKind::Choice)
        return new ChoiceRow(spec);
    return new TextRow(spec);
}

ParamRow::ParamRow(const ParamSpec& spec)
    : m_spec(spec)
    , m_default(toQt(spec.get({})))
    , m_lines(new QVBoxLayout(this))
    , m_firstLine(new QHBoxLayout)
    , m_reset(makeAction(this, Action::Reset, "Reset " + toQt(spec.label), {},
                         "Reset to " + (m_default.isEmpty() ? "none" : m_default)))
    , m_label(makeLabel(toQt(spec.label)))
{
    setObjectName(toQt(spec.key));
    setToolTip(plainToolTip(toQt(spec.help) + "\n--" + objectName()));
    QToolButton* reset = makeButton(m_reset);
    reset->setProperty("role", "small");
    reset->setIconSize({13, 13});
    connect(m_reset, &QAction::triggered, this, [this] { edit(m_default); });
    connect(m_reset, &QAction::enabledChanged, reset, &QWidget::setVisible);

    m_firstLine->setSpacing(4);
    m_firstLine->addWidget(m_label);
    m_firstLine->addWidget(reset);
    m_firstLine->addStretch();
    m_lines->setContentsMargins(0, 1, 0, 1);
    m_lines->setSpacing(0);
    m_lines->addLayout(m_firstLine);
}

void ParamRow::display(const Params& params, const Params& resolved)
{
    if (m_spec.key == "max-lines" || m_spec.key == "max-segments")
        m_label->setText(params.angles.size() > 1 ? "Most in each range" : toQt(m_spec.label));
    const QString value = toQt(m_spec.get(params));
    const QString chosen = m_spec.allowsAuto ? toQt(m_spec.get(resolved)) : QString();
    const QString state = value + '\n' + chosen;
    if (std::exchange(m_shown, state) == state)
        return;
    m_reset->setEnabled(value != m_default);
    showValue(value, chosen);
}

bool ParamRow::isChanged() const
{
    return m_reset->isEnabled();
}

void ParamRow::edit(const QString& value)
{
    // If the edit is refused, the next display() must put the old value back.
    m_shown.clear();
    emit edited(objectName(), value);
}

void ParamRow::addEditor(QWidget* editor)
{
    editor->setAccessibleName(toQt(m_spec.label));
    m_firstLine->addWidget(editor);
}

void ParamRow::addBelow(QWidget* widget)
{
    widget->setAccessibleName(toQt(m_spec.label));
    m_lines->addWidget(widget);
}

} // namespace houghscope
