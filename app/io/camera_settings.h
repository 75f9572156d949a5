#pragma once

#include <QString>

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace houghscope {

/// Something about a camera that can be set, such as its exposure time.
struct CameraControl {
    enum class Kind : std::uint8_t { Number, Switch, Menu };

    QString key; ///< As `--camera-control` and v4l2-ctl take it.
    QString name;
    Kind kind = Kind::Number;
    int min = 0;
    int max = 0;
    int step = 1;
    std::map<int, QString> choices;

    int value = 0;
    bool isActive = true;   ///< False while an automatic control sets it.
    bool isChanged = false; ///< By this program, which will put it back.
};

struct CameraState {
    std::vector<CameraControl> controls;
    /// Whether exposure, focus and white balance are all fixed; nothing if the camera has no automatic for any.
    std::optional<bool> isLocked;
};

/// The controls of an open camera, for any thread; a call may take a moment. All changes are undone when its Source
/// goes, after which there are no controls.
class CameraSettings {
public:
    virtual ~CameraSettings() = default;

    virtual CameraState state() = 0;
    /// Throws ParamError for an unknown key or a value out of range, and CameraError if the camera refuses.
    virtual void set(const QString& key, int value) = 0;
    /// Holds exposure, focus and white balance where they are now, or lets them go. Throws CameraError.
    virtual void setLocked(bool locked) = 0;
};

} // namespace houghscope
