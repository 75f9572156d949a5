#include "app/window/controls/camera_controls.h"

#include "app/io/address.h"
#include "app/window/controls/camera_settings_controls.h"
#include "app/window/document.h"
#include "app/window/measuring/marking.h"
#include "app/window/session/session.h"
#include "ui/panels/form_dialog.h"
#include "ui/panels/notice.h"
#include "ui/widgets.h"

#include <QLineEdit>
#include <QMenu>
#include <QUndoStack>

namespace houghscope {
namespace {

class Switch : public QUndoCommand {
public:
    Switch(bool isOn, std::function<void(bool)> set)
        : m_isOn(isOn)
        , m_set(std::move(set))
    {
    }

    void redo() override { m_set(m_isOn); }
    void undo() override { m_set(!m_isOn); }

private:
    bool m_isOn;
    std::function<void(bool)> m_set;
};

QString describe(const CameraMode& mode)
{
    return QString("%1 × %2, %3 fps\t%4")
        .arg(mode.size.width)
        .arg(mode.size.height)
        .arg(mode.framesPerSecond, 0, 'g', 4)
        .arg(mode.format.toUpper());
}

} // namespace

CameraControls::CameraControls(const Workspace& workspace, const CameraSettingsControls& settings)
    : m_workspace(workspace)
    , m_settings(settings)
    , m_menu(new QMenu("&Cameras", &workspace.window))
    , m_mirror(makeAction(&workspace.window, Action::Mirror, "&Mirror camera", Qt::Key_M))
    , m_network(makeAction(&workspace.window, Action::NetworkCamera, "&Network camera…"))
{
    m_menu->setObjectName(Action(Action::Cameras).name());
    m_menu->addAction("Looking for cameras…")->setEnabled(false);
    connect(m_network, &QAction::triggered, this, &CameraControls::askForAddress);
    connect(m_menu, &QMenu::aboutToShow, this, [this] { withCameras([this](const auto& found) { fillMenu(found); }); });

    connect(makeAction(&workspace.window, Action::UseCamera, "&Use camera", Qt::CTRL | Qt::Key_K), &QAction::triggered,
            this, [this] { withCameras([this](const auto& found) { openLastOrFirst(found); }); });

    m_mirror->setCheckable(true);
    connect(m_mirror, &QAction::triggered, this, &CameraControls::switchMirror);
}

void CameraControls::switchMirror()
{
    const Session& session = m_workspace.session;
    if (session.source().kind != SourceKind::Camera)
        return;
    const auto reopen = [this](bool isMirrored) {
        m_mirror->setChecked(isMirrored);
        if (m_workspace.session.source().kind == SourceKind::Camera)
            open(m_options.id, m_options.mode);
    };
    Document& document = m_workspace.document;
    Params mirrored = document.params();
    if (session.analysis()) {
        Frame frame = session.analysis()->result.frame;
        frame.isMirrored = m_options.mirror; // The last switch may not have reached the screen.
        mirrorMarks(mirrored, frame);
    }
    if (mirrored == document.params()) {
        reopen(m_mirror->isChecked());
        return;
    }
    // One step, since undoing either half alone would leave the marks astray.
    document.history().beginMacro("Mirror");
    document.history().push(new Switch(m_mirror->isChecked(), reopen));
    document.apply("Mirror", [&](Edits& edits) { edits.params = mirrored; });
    document.history().endMacro();
}

void CameraControls::open(const CameraOptions& options)
{
    m_options = options;
    m_mirror->setChecked(options.mirror);
    std::stop_source cancel;
    m_workspace.session.open([options, token = cancel.get_token()](
                                 const PixelAllocator& allocator) { return openCamera(options, allocator, token); },
                             true, cancel);
    if (isAddress(options.id)) {
        m_address = options.id;
        m_workspace.notice.offer("Connecting to " + withoutPassword(options.id) + "…", "Cancel",
                                 [cancel]() mutable { cancel.request_stop(); });
    }
}

void CameraControls::askForAddress()
{
    auto* dialog = new FormDialog(m_workspace.window, "Network camera",
                                  "Give the address of an RTSP or HTTP MJPEG stream. It is not saved.");
    QLineEdit* address = dialog->addField("address", "Address", withoutPassword(m_address));
    address->setPlaceholderText("rtsp://camera.local/stream");
    address->setMinimumWidth(360);
    const QLineEdit* user = dialog->addField("user", "User");
    QLineEdit* password = dialog->addField("password", "Password");
    password->setEchoMode(QLineEdit::Password);
    dialog->ask([this, address, user, password] {
        const QString typed = address->text() == withoutPassword(m_address) ? m_address : address->text().trimmed();
        if (!isAddress(typed))
            throw ParamError("The address begins with rtsp:// or http://.");
        const bool hasLogin = !user->text().isEmpty() || !password->text().isEmpty();
        open(hasLogin ? withLogin(typed, user->text().trimmed(), password->text()) : typed);
    });
}

void CameraControls::open(const QString& id, const CameraMode& mode)
{
    open(
        {id, mode, m_mirror->isChecked(), false, id == m_options.id ? m_settings.changes() : std::map<QString, int>()});
}

CameraOptions CameraControls::options() const
{
    return {m_options.id, m_options.mode, m_options.mirror, false, m_settings.changes()};
}

void CameraControls::withCameras(std::function<void(const std::vector<CameraInfo>&)> use)
{
    m_lister.start([this, use = std::move(use)] {
        m_workspace.session.onGuiThread([use, cameras = listCameras()] { use(cameras); });
    });
}

void CameraControls::openLastOrFirst(const std::vector<CameraInfo>& cameras)
{
    // With none, opening the first gives the message that says why.
    if (isAddress(m_options.id) || std::ranges::count(cameras, m_options.id, &CameraInfo::id) > 0)
        open(m_options.id, m_options.mode);
    else
        open(cameras.empty() ? "0" : cameras.front().id);
}

void CameraControls::fillMenu(const std::vector<CameraInfo>& cameras)
{
    m_menu->clear();
    qDeleteAll(m_menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    if (cameras.empty())
        m_menu->addAction("No camera found")->setEnabled(false);
    for (const CameraInfo& camera : cameras) {
        QMenu& modes = *m_menu->addMenu(QString(camera.name).replace('&', "&&"));
        addChoice(modes, "Automatic", camera.id, {});
        modes.addSeparator();
        for (const CameraMode& mode : camera.modes)
            addChoice(modes, describe(mode), camera.id, mode);
    }
    m_menu->addSeparator();
    m_menu->addAction(m_network);
}

void CameraControls::addChoice(QMenu& menu, const QString& text, const QString& id, const CameraMode& mode)
{
    QAction* choice = menu.addAction(text, this, [this, id, mode] { open(id, mode); });
    choice->setCheckable(true);
    choice->setChecked(m_workspace.session.source().kind == SourceKind::Camera && id == m_options.id &&
                       mode == m_options.mode);
}

} // namespace houghscope
