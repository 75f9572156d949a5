#include "app/io/camera/v4l2_controls.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace houghscope::v4l2 {
namespace {

/// A control that sets others by itself.
struct Automatic {
    std::uint32_t id;
    std::vector<std::uint32_t> governed;
    int off = 0;
};

const std::vector<Automatic>& automatics()
{
    static const std::vector<std::uint32_t> balance{V4L2_CID_WHITE_BALANCE_TEMPERATURE, V4L2_CID_RED_BALANCE,
                                                    V4L2_CID_BLUE_BALANCE};
    static const std::vector<Automatic> table{
        {V4L2_CID_EXPOSURE_AUTO,
         {V4L2_CID_EXPOSURE_ABSOLUTE, V4L2_CID_EXPOSURE, V4L2_CID_IRIS_ABSOLUTE},
         V4L2_EXPOSURE_MANUAL},
        {V4L2_CID_AUTOGAIN, {V4L2_CID_GAIN}},
        {V4L2_CID_ISO_SENSITIVITY_AUTO, {V4L2_CID_ISO_SENSITIVITY}, V4L2_ISO_SENSITIVITY_MANUAL},
        {V4L2_CID_FOCUS_AUTO, {V4L2_CID_FOCUS_ABSOLUTE}},
        {V4L2_CID_AUTO_WHITE_BALANCE, balance},
        {V4L2_CID_AUTO_N_PRESET_WHITE_BALANCE, balance, V4L2_WHITE_BALANCE_MANUAL}};
    return table;
}

const Automatic* findAutomatic(std::uint32_t id)
{
    const auto found = std::ranges::find(automatics(), id, &Automatic::id);
    return found == automatics().end() ? nullptr : &*found;
}

std::optional<int> valueOf(const Device& device, std::uint32_t id)
{
    v4l2_control control{id, 0};
    return device.ask(VIDIOC_G_CTRL, &control) == 0 ? std::optional(control.value) : std::nullopt;
}

int write(const Device& device, std::uint32_t id, int value)
{
    v4l2_control control{id, value};
    return device.ask(VIDIOC_S_CTRL, &control);
}

/// A menu may have gaps.
std::map<int, QString> choicesOf(const Device& device, const v4l2_queryctrl& about)
{
    std::map<int, QString> choices;
    for (int index = about.minimum; index <= about.maximum; ++index) {
        v4l2_querymenu item{};
        item.id = about.id;
        item.index = index;
        if (device.ask(VIDIOC_QUERYMENU, &item) == 0)
            choices[index] = about.type == V4L2_CTRL_TYPE_MENU ? textOf(item.name) : QString::number(item.value);
    }
    return choices;
}

struct Listed {
    std::uint32_t id;
    CameraControl control;
};

/// Each automatic is followed by what it governs, and the other controls come last.
std::size_t placeOf(std::uint32_t id)
{
    const std::vector<Automatic>& table = automatics();
    for (std::size_t i = 0; i < table.size(); ++i) {
        if (table[i].id == id || std::ranges::count(table[i].governed, id) > 0)
            return 2 * i + (table[i].id == id ? 0 : 1);
    }
    return 2 * table.size();
}

/// Those with a value that can be read and set.
std::vector<Listed> listControls(const Device& device)
{
    static const QRegularExpression separators("[^a-z0-9]+");
    std::vector<Listed> listed;
    v4l2_queryctrl about{};
    for (about.id = V4L2_CTRL_FLAG_NEXT_CTRL; device.ask(VIDIOC_QUERYCTRL, &about) == 0;
         about.id |= V4L2_CTRL_FLAG_NEXT_CTRL) {
        const bool isMenu = about.type == V4L2_CTRL_TYPE_MENU || about.type == V4L2_CTRL_TYPE_INTEGER_MENU;
        if (about.flags & (V4L2_CTRL_FLAG_DISABLED | V4L2_CTRL_FLAG_READ_ONLY | V4L2_CTRL_FLAG_WRITE_ONLY) ||
            (!isMenu && about.type != V4L2_CTRL_TYPE_INTEGER && about.type != V4L2_CTRL_TYPE_BOOLEAN))
            continue;
        CameraControl control;
        control.name = textOf(about.name);
        control.key = control.name.toLower().split(separators, Qt::SkipEmptyParts).join('_');
        control.min = about.minimum;
        control.max = about.maximum;
        control.step = std::max(about.step, 1);
        control.value = valueOf(device, about.id).value_or(about.default_value);
        control.isActive = !(about.flags & (V4L2_CTRL_FLAG_INACTIVE | V4L2_CTRL_FLAG_GRABBED));
        if (isMenu) {
            control.kind = CameraControl::Kind::Menu;
            control.choices = choicesOf(device, about);
        } else if (about.type == V4L2_CTRL_TYPE_BOOLEAN) {
            control.kind = CameraControl::Kind::Switch;
        }
        listed.push_back({about.id, std::move(control)});
    }
    std::ranges::sort(listed, {}, [](const Listed& entry) { return std::pair(placeOf(entry.id), entry.id); });
    return listed;
}

/// For an automatic that was off already: its default, or else its first other value.
int onValue(const Device& device, const Automatic& automatic)
{
    v4l2_queryctrl about{};
    about.id = automatic.id;
    if (device.ask(VIDIOC_QUERYCTRL, &about) == 0 && about.default_value != automatic.off)
        return about.default_value;
    for (const auto& [value, name] : choicesOf(device, about)) {
        if (value != automatic.off)
            return value;
    }
    return 1;
}

} // namespace

std::vector<CameraControl> readControls(const Device& device)
{
    std::vector<CameraControl> controls;
    for (Listed& entry : listControls(device))
        controls.push_back(std::move(entry.control));
    return controls;
}

void Controls::attach(const QString& path, const std::string& label)
{
    const std::scoped_lock lock(m_mutex);
    m_device.emplace(path);
    m_label = label;
    for (const auto& [id, value] : m_wanted)
        remember(id);
    writeAll(m_wanted);
}

void Controls::release()
{
    const std::scoped_lock lock(m_mutex);
    writeAll(m_original);
    m_device.reset();
}

/// A value can only be set while its automatic is off.
void Controls::writeAll(const Values& values) const
{
    if (!m_device)
        return;
    for (const auto& [id, value] : values) {
        if (const Automatic* automatic = findAutomatic(id))
            write(*m_device, id, automatic->off);
    }
    for (const bool isAutomatic : {false, true}) {
        for (const auto& [id, value] : values) {
            if ((findAutomatic(id) != nullptr) == isAutomatic)
                write(*m_device, id, value);
        }
    }
}

CameraState Controls::state()
{
    const std::scoped_lock lock(m_mutex);
    CameraState state;
    for (auto& [id, control] : m_device ? listControls(*m_device) : std::vector<Listed>()) {
        if (const Automatic* automatic = findAutomatic(id))
            state.isLocked = state.isLocked.value_or(true) && control.value == automatic->off;
        control.isChanged = m_wanted.contains(id);
        state.controls.push_back(std::move(control));
    }
    return state;
}

void Controls::set(const QString& key, int value)
{
    setAll({{key, value}});
}

void Controls::setAll(const std::map<QString, int>& values)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_device || values.empty())
        return;
    const std::vector<Listed> listed = listControls(*m_device);
    std::vector<std::pair<std::uint32_t, int>> writes;
    for (const auto& [key, value] : values) {
        const auto found = std::ranges::find(listed, key, [](const Listed& entry) { return entry.control.key; });
        const std::string name = "camera-control: " + key.toStdString();
        if (found == listed.end())
            throw ParamError(name + " is not a control of this camera; see `houghscope devices`");
        const CameraControl& control = found->control;
        if (value < control.min || value > control.max ||
            (control.kind == CameraControl::Kind::Menu && !control.choices.contains(value)))
            throw ParamError(name + " cannot be " + std::to_string(value) + "; see `houghscope devices`");
        writes.emplace(findAutomatic(found->id) ? writes.begin() : writes.end(), found->id, value);
    }
    for (const auto& [id, value] : writes)
        require(id, value);
}

void Controls::setLocked(bool locked)
{
    const std::scoped_lock lock(m_mutex);
    for (const Automatic& automatic : automatics()) {
        const std::optional<int> mode = m_device ? valueOf(*m_device, automatic.id) : std::nullopt;
        if (!mode || (*mode == automatic.off) == locked)
            continue;
        if (!locked) {
            const auto before = m_beforeLock.find(automatic.id);
            require(automatic.id, before == m_beforeLock.end() ? onValue(*m_device, automatic) : before->second);
            continue;
        }
        // Many cameras would jump to their last manual values.
        Values found;
        for (const std::uint32_t id : automatic.governed) {
            if (const std::optional<int> value = valueOf(*m_device, id))
                found[id] = *value;
        }
        m_beforeLock[automatic.id] = *mode;
        require(automatic.id, automatic.off);
        for (const auto& [id, value] : found) {
            if (write(*m_device, id, value) == 0)
                m_wanted[id] = value;
        }
    }
}

void Controls::remember(std::uint32_t id)
{
    if (const std::optional<int> value = m_device ? valueOf(*m_device, id) : std::nullopt)
        m_original.try_emplace(id, *value);
}

void Controls::require(std::uint32_t id, int value)
{
    const Automatic* automatic = findAutomatic(id);
    const auto rememberGoverned = [&] {
        for (const std::uint32_t governed : automatic->governed)
            remember(governed);
    };
    const Values known = m_original;
    remember(id);
    // Their manual values are to be seen only while the automatic is off.
    if (automatic && value != automatic->off)
        rememberGoverned();
    const int error = m_device ? write(*m_device, id, value) : ENODEV;
    if (error != 0)
        m_original = known;
    if (error == EACCES || error == EBUSY)
        throw CameraError(CameraFault::Unsupported, m_label,
                          "a control cannot be set while its automatic is on; turn that off, or lock the camera");
    if (error != 0)
        throw CameraError(CameraFault::Unsupported, m_label,
                          "a control cannot be set: " + std::generic_category().message(error));
    m_wanted[id] = value;
    if (automatic)
        rememberGoverned();
}

} // namespace houghscope::v4l2
