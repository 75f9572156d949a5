#include "app/window/controls/camera_panel.h"

#include "ui/panels/slider.h"
#include "ui/panels/unscrolled.h"
#include "ui/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>

namespace houghscope {

class CameraPanel::Row : public QWidget {
public:
    Row(const CameraControl& control, const Edit& edit)
    {
        setObjectName(control.key);
        setToolTip(plainToolTip("--camera-control " + control.key + "=N"));
        auto* lines = new QVBoxLayout(this);
        auto* line = new QHBoxLayout;
        lines->setContentsMargins(0, 1, 0, 1);
        lines->setSpacing(0);
        lines->addLayout(line);
        line->addWidget(makeLabel(control.name), 1);

        const auto set = [edit, key = control.key](int value) { edit(key, value); };
        if (control.kind == CameraControl::Kind::Switch) {
            line->addWidget(makeSwitch(set));
        } else if (control.kind == CameraControl::Kind::Menu) {
            line->addWidget(makeMenu(control, set));
        } else {
            auto* slider = new Slider;
            line->addWidget(makeNumber(control, *slider, set));
            lines->addWidget(slider);
        }
        for (QWidget* editor : findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
            editor->setAccessibleName(control.name);
    }

    void display(const CameraControl& control)
    {
        setEnabled(control.isActive);
        m_show(control.value);
    }

private:
    using Set = std::function<void(int)>;

    QWidget* makeSwitch(const Set& set)
    {
        auto* box = new QCheckBox;
        box->setMinimumHeight(22);
        connect(box, &QCheckBox::clicked, this, set);
        m_show = [box](int value) { box->setChecked(value != 0); };
        return box;
    }

    QWidget* makeMenu(const CameraControl& control, const Set& set)
    {
        auto* box = new Unscrolled<QComboBox>;
        for (const auto& [value, name] : control.choices)
            box->addItem(name, value);
        connect(box, &QComboBox::activated, this, [box, set] { set(box->currentData().toInt()); });
        m_show = [box](int value) { box->setCurrentIndex(box->findData(value)); };
        return box;
    }

    QWidget* makeNumber(const CameraControl& control, Slider& slider, const Set& set)
    {
        auto* box = new Unscrolled<QSpinBox>;
        box->setRange(control.min, control.max);
        box->setSingleStep(control.step);
        box->setKeyboardTracking(false);
        box->setButtonSymbols(QSpinBox::NoButtons);
        box->setAlignment(Qt::AlignRight);
        box->setFixedWidth(72);
        slider.setRange(control.min, control.max);
        slider.setSingleStep(control.step);
        connect(&slider, &QSlider::valueChanged, box, &QSpinBox::setValue);
        connect(box, &QSpinBox::valueChanged, this, set);
        m_show = [box, &slider](int value) {
            if (slider.isSliderDown())
                return;
            const QSignalBlocker quietBox(box);
            const QSignalBlocker quietSlider(slider);
            slider.setValue(value);
            if (box->value() != value) // Setting it would wipe what is being typed.
                box->setValue(value);
        };
        return box;
    }

    Set m_show;
};

CameraPanel::CameraPanel(QAction& lock, Edit edit)
    : m_edit(std::move(edit))
    , m_column(new QVBoxLayout(new QWidget))
    , m_note(makeLabel({}, "muted"))
{
    QToolButton* button = makeButton(&lock, Qt::ToolButtonTextOnly);
    button->setProperty("role", "framed");
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&lock, &QAction::changed, button, [button, &lock] { button->setText(lock.text().remove('&')); });
    button->setText(lock.text().remove('&'));
    m_note->setWordWrap(true);
    m_column->setContentsMargins(12, 4, 12, 8);
    m_column->setSpacing(4);
    m_column->addWidget(button);
    m_column->addWidget(m_note);
    m_column->addSpacing(6);
    m_column->addStretch();

    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setWidget(m_column->parentWidget());
}

void CameraPanel::display(const std::vector<CameraControl>& controls, bool hasCamera)
{
    if (!std::ranges::equal(m_rows, controls, {}, &Row::objectName, &CameraControl::key))
        rebuild(controls);
    for (std::size_t i = 0; i < controls.size(); ++i)
        m_rows[i]->display(controls[i]);
    if (!hasCamera)
        m_note->setText("No camera is open.");
    else
        m_note->setText(controls.empty() ? "The camera reports no controls."
                                         : "Changes are undone on leaving the camera.");
}

void CameraPanel::rebuild(const std::vector<CameraControl>& controls)
{
    qDeleteAll(std::exchange(m_rows, {}));
    for (const CameraControl& control : controls)
        m_column->insertWidget(m_column->count() - 1, m_rows.emplace_back(new Row(control, m_edit)));
}

} // namespace houghscope
