#pragma once

#include <cstdint>

/// The test camera's controls, which are a USB webcam's. They outlast an opening of the device, but not a replugging.
namespace houghscope::test_camera {

/// As written to TEST_CAMERA_CONTROLS: brightness; automatic white balance; power line; temperature; exposure mode and
/// time; focus and autofocus.
inline constexpr const char* untouchedControls = "0 1 1 4000 3 156 0 1";

/// Returns errno.
int answerControls(std::uint32_t request, void* argument);
void resetControls();

} // namespace houghscope::test_camera
