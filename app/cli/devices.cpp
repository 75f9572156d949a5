#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/io/command_text.h"
#include "core/device.h"

namespace houghscope {
namespace {

std::string describe(const DeviceInfo& device)
{
    return std::to_string(device.index) + "  " + device.name + " (" + (device.isGpu ? "GPU, " : "CPU, ") +
           std::to_string(device.memoryBytes >> 20) + " MB; " + device.platform + ", driver " + device.driver + ")";
}

QString describe(const CameraControl& control)
{
    QStringList values;
    for (const auto& [value, name] : control.choices)
        values << QString::number(value) + " " + name;
    if (values.isEmpty())
        values << QString("%1 to %2").arg(control.min).arg(control.max);
    return control.key + "=" + QString::number(control.value) + "  (" + values.join(", ") + ")";
}

std::string describe(const CameraInfo& camera)
{
    QString text = "  " + camera.id + "  " + camera.name + "\n";
    for (const CameraMode& mode : camera.modes)
        text += "       " + formatCameraMode(mode) + "\n";
    for (const CameraControl& control : camera.controls)
        text += "       --camera-control " + describe(control) + "\n";
    return text.toStdString();
}

} // namespace

int runDevices(const Arguments& arguments)
{
    if (!arguments.inputs().isEmpty())
        throw ParamError("devices takes no input");

    const std::vector<DeviceInfo> devices = listDevices();
    std::string text = devices.empty() ? "OpenCL devices: none\n" : "OpenCL devices, for --device:\n";
    for (const DeviceInfo& device : devices)
        text += "  " + describe(device) + "\n";
    for (const std::string& advice : devices.empty() ? std::vector<std::string>() : deviceAdvice())
        text += "  " + advice + ".\n";

    const std::vector<CameraInfo> cameras = listCameras();
    text += cameras.empty() ? "Cameras: none\n" : "Cameras, for --camera and --camera-mode:\n";
    for (const CameraInfo& camera : cameras)
        text += describe(camera);
    print(text);

    // Where there is none, opening one says why and what to install.
    const Device chosen(arguments.deviceOptions());
    print("In use: device " + std::to_string(chosen.info().index) + "\n");
    return exitDone;
}

} // namespace houghscope
