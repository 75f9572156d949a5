#include "tests/camera/controls.h"

#include <linux/videodev2.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <fstream>
#include <string_view>

namespace houghscope::test_camera {
namespace {

struct Control {
    std::uint32_t id;
    std::string_view name;
    std::uint32_t type;
    int min;
    int max;
    int initial;
    std::uint32_t automatic = 0;
    int found = 0; ///< What it reads while its automatic is on; after that it jumps back to the last value set.
    std::array<std::string_view, 4> choices{};
};

constexpr auto integer = V4L2_CTRL_TYPE_INTEGER;
constexpr auto boolean = V4L2_CTRL_TYPE_BOOLEAN;
constexpr auto menu = V4L2_CTRL_TYPE_MENU;

/// In the order of their ids.
constexpr std::array controls{
    Control{V4L2_CID_BRIGHTNESS, "Brightness", integer, -64, 64, 0},
    Control{V4L2_CID_AUTO_WHITE_BALANCE, "White Balance, Automatic", boolean, 0, 1, 1},
    Control{V4L2_CID_POWER_LINE_FREQUENCY, "Power Line Frequency", menu, 0, 2, 1, 0, 0, {"Disabled", "50 Hz", "60 Hz"}},
    Control{V4L2_CID_WHITE_BALANCE_TEMPERATURE, "White Balance Temperature", integer, 2000, 6500, 4000,
            V4L2_CID_AUTO_WHITE_BALANCE, 5200},
    Control{V4L2_CID_EXPOSURE_AUTO,
            "Auto Exposure",
            menu,
            0,
            3,
            3,
            0,
            0,
            {"", "Manual Mode", "", "Aperture Priority Mode"}},
    Control{V4L2_CID_EXPOSURE_ABSOLUTE, "Exposure Time, Absolute", integer, 3, 2047, 156, V4L2_CID_EXPOSURE_AUTO, 333},
    Control{V4L2_CID_FOCUS_ABSOLUTE, "Focus, Absolute", integer, 0, 250, 0, V4L2_CID_FOCUS_AUTO, 35},
    Control{V4L2_CID_FOCUS_AUTO, "Focus, Automatic Continuous", boolean, 0, 1, 1}};

std::array<std::atomic<int>, controls.size()> changes{};

const Control* find(std::uint32_t id)
{
    const auto* control = id & V4L2_CTRL_FLAG_NEXT_CTRL
                              ? std::ranges::upper_bound(controls, id & V4L2_CTRL_ID_MASK, {}, &Control::id)
                              : std::ranges::find(controls, id, &Control::id);
    return control == controls.end() ? nullptr : control;
}

int valueOf(const Control& control)
{
    return control.initial + changes.at(&control - controls.data());
}

bool isGoverned(const Control& control)
{
    const int off = control.automatic == V4L2_CID_EXPOSURE_AUTO ? V4L2_EXPOSURE_MANUAL : 0;
    return control.automatic != 0 && valueOf(*find(control.automatic)) != off;
}

int set(const Control& control, int value)
{
    if (isGoverned(control))
        return EACCES;
    changes.at(&control - controls.data()) = value - control.initial;
    const char* path = std::getenv("TEST_CAMERA_CONTROLS");
    std::ofstream file(path ? path : "");
    for (const Control& each : controls)
        file << (&each == controls.data() ? "" : " ") << valueOf(each);
    return 0;
}

int nameChoice(const Control& control, v4l2_querymenu& item)
{
    if (item.index >= control.choices.size() || control.choices.at(item.index).empty())
        return EINVAL;
    std::ranges::copy(control.choices.at(item.index), item.name);
    return 0;
}

void describe(const Control& control, v4l2_queryctrl& about)
{
    about = {control.id, control.type, {}, control.min, control.max, 1, control.initial, 0, {}};
    about.flags = isGoverned(control) ? V4L2_CTRL_FLAG_INACTIVE : 0;
    std::ranges::copy(control.name, about.name);
}

} // namespace

int answerControls(std::uint32_t request, void* argument)
{
    if (request != VIDIOC_QUERYCTRL && request != VIDIOC_QUERYMENU && request != VIDIOC_G_CTRL &&
        request != VIDIOC_S_CTRL)
        return ENOTTY;
    // Each of their structures begins with the id.
    const Control* control = find(*static_cast<std::uint32_t*>(argument));
    if (!control)
        return EINVAL;
    if (request == VIDIOC_QUERYMENU)
        return nameChoice(*control, *static_cast<v4l2_querymenu*>(argument));
    if (request == VIDIOC_S_CTRL)
        return set(*control, static_cast<v4l2_control*>(argument)->value);
    if (request == VIDIOC_G_CTRL)
        static_cast<v4l2_control*>(argument)->value = isGoverned(*control) ? control->found : valueOf(*control);
    else
        describe(*control, *static_cast<v4l2_queryctrl*>(argument));
    return 0;
}

void resetControls()
{
    for (std::atomic<int>& change : changes)
        change = 0;
}

} // namespace houghscope::test_camera
