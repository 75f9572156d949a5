#pragma once

#include "app/io/camera/v4l2_device.h"
#include "app/io/camera_settings.h"

#include <mutex>

namespace houghscope::v4l2 {

std::vector<CameraControl> readControls(const Device& device);

/// Has a handle of its own on the device, so that it never waits for a picture.
class Controls : public CameraSettings {
public:
    /// Sets again whatever was set before a release(). `label` is for messages.
    void attach(const QString& path, const std::string& label);
    /// Puts back what was changed, and closes the device.
    void release();

    CameraState state() override;
    void set(const QString& key, int value) override;
    void setLocked(bool locked) override;
    /// The automatics first, whatever the order given.
    void setAll(const std::map<QString, int>& values);

private:
    using Values = std::map<std::uint32_t, int>;

    void require(std::uint32_t id, int value);
    void remember(std::uint32_t id);
    void writeAll(const Values& values) const;

    std::recursive_mutex m_mutex;
    std::optional<Device> m_device;
    std::string m_label;
    Values m_original;
    Values m_wanted;
    Values m_beforeLock;
};

} // namespace houghscope::v4l2
