#pragma once

#include "app/window/workspace.h"

#include <QObject>

#include <memory>

class QAction;

namespace houghscope {

enum class Language : std::uint8_t;
class CameraControls;
class Recording;

/// Takes the result away: as a picture, a table, a report, a video, a program or a command line.
class ExportControls : public QObject {
public:
    ExportControls(const Workspace& workspace, const CameraControls& camera);
    ~ExportControls() override;

private:
    void exportPicture();
    void exportRectified();
    void exportDetections();
    void exportReport();
    /// The words that name the present source to a command.
    QStringList input() const;
    /// `what` is a program or a command that reads input().
    void copy(const QString& text, const QString& what);
    void copyCommand();
    void copyProgram(Language language);
    void copyOpenCvProgram(Language language);
    void toggleRecording();
    void startRecording(const QString& path);
    void showRecording(bool on);

    Workspace m_workspace;
    const CameraControls& m_camera;
    QAction* m_record = nullptr;
    std::unique_ptr<Recording> m_recording;
};

} // namespace houghscope
