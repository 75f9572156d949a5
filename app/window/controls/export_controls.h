#pragma once

#include "app/window/workspace.h"

#include <QObject>

#include <memory>

class QAction;

namespace houghscope {

enum class Language : std::uint8_t;
class CameraControls;
class Recording;

/// Takes the result away: as a picture, a table, a report, a video, a command line or OpenCV code.
class ExportControls : public QObject {
public:
    ExportControls(const Workspace& workspace, const CameraControls& camera);
    ~ExportControls() override;

private:
    void exportPicture();
    void exportRectified();
    void exportDetections();
    void exportReport();
    void copyCommand();
    void copyCode(Language language);
    void toggleRecording();
    void startRecording(const QString& path);
    void showRecording(bool on);

    Workspace m_workspace;
    const CameraControls& m_camera;
    QAction* m_record = nullptr;
    std::unique_ptr<Recording> m_recording;
};

} // namespace houghscope
