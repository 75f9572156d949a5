#include "app/window/controls/source_controls.h"

#include "app/io/extension.h"
#include "app/io/work_file.h"
#include "app/window/controls/file_dialogs.h"
#include "app/window/document.h"
#include "app/window/measuring/marking.h"
#include "app/window/session/player.h"
#include "app/window/session/session.h"
#include "ui/panels/notice.h"
#include "ui/panels/transport_bar.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QClipboard>
#include <QDropEvent>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>

namespace houghscope {
namespace {

constexpr int maxRecentFiles = 10;

QString localFile(const QMimeData& data)
{
    return data.hasUrls() ? data.urls().value(0).toLocalFile() : QString();
}

TransportBar::Medium mediumOf(const SourceInfo& source)
{
    using enum TransportBar::Medium;
    if (source.kind == SourceKind::Picture)
        return Still;
    if (source.kind == SourceKind::Camera)
        return Camera;
    return source.frameCount > 0 ? Timeline : Endless;
}

QString clockTime(double seconds)
{
    const auto hundredths = std::llround(std::max(seconds, 0.0) * 100);
    return QString::asprintf("%lld:%02lld.%02lld", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

QString shortName(const QString& path)
{
    const QString name = QFileInfo(path).fileName();
    return name.isEmpty() ? path : name;
}

} // namespace

SourceControls::SourceControls(const Workspace& workspace, TransportBar& transport)
    : m_workspace(workspace)
    , m_transport(transport)
    , m_recentMenu(new QMenu("Open &recent", &workspace.window))
{
    m_recentMenu->setObjectName(Action(Action::Recent).name());
    m_recentMenu->setEnabled(false);
    makeActions();
    connectTransport();
    workspace.window.setAcceptDrops(true);
    workspace.window.installEventFilter(this);

    const Session* session = &workspace.session;
    connect(session, &Session::sourceChanged, this, &SourceControls::showSource);
    connect(session, &Session::analysed, this, &SourceControls::showPosition);
    connect(session, &Session::sourceFailed, this,
            [this](const Failure& failure) { m_workspace.notice.warn(failure.message, Notice::Topic::Source); });
    connect(session, &Session::sourceRecovered, this, [this] { m_workspace.notice.resolve(Notice::Topic::Source); });
}

void SourceControls::open(const QString& path)
{
    if (hasExtension(path, {workExtension}))
        m_openWork(path);
    else
        m_workspace.session.open([path](const PixelAllocator& allocator) { return openFile(path, allocator); });
}

void SourceControls::openScene()
{
    m_workspace.session.open(houghscope::openScene);
}

void SourceControls::setRecentFiles(const QStringList& paths)
{
    m_recent = paths;
    m_recent.removeDuplicates();
    m_recent = m_recent.mid(0, maxRecentFiles);
    m_recentMenu->clear();
    m_recentMenu->setEnabled(!m_recent.isEmpty());
    for (const QString& path : std::as_const(m_recent))
        m_recentMenu->addAction(QString(path).replace('&', "&&"), this, [this, path] { open(path); });
}

bool SourceControls::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
        return false;
    auto& drop = *static_cast<QDropEvent*>(event);
    const QMimeData& data = *drop.mimeData();
    // Never the proposed action, which may be to move the file.
    drop.setDropAction(Qt::CopyAction);
    drop.setAccepted(event->type() == QEvent::Drop ? openData(data) : !localFile(data).isEmpty() || data.hasImage());
    return true;
}

void SourceControls::makeActions()
{
    QWidget* window = &m_workspace.window;
    const auto openChosen = [this](const QString& path) { open(path); };
    connect(makeAction(window, Action::Open, "&Open…", QKeySequence::Open, "Open a picture, a video or saved work"),
            &QAction::triggered, this, [this, openChosen] {
                askToOpen(m_workspace, "Open",
                          "Pictures, videos and saved work (*." + (inputExtensions() << workExtension).join(" *.") +
                              ")",
                          openChosen);
            });
    connect(makeAction(window, Action::OpenFolder, "Open &folder…", Qt::CTRL | Qt::SHIFT | Qt::Key_O),
            &QAction::triggered, this, [this, openChosen] { askForFolder(m_workspace, openChosen); });
    connect(makeAction(window, Action::Scene, "&Built-in scene"), &QAction::triggered, this,
            &SourceControls::openScene);
    connect(makeAction(window, Action::Paste, "&Paste picture", QKeySequence::Paste), &QAction::triggered, this,
            [this] {
                const QMimeData* data = QGuiApplication::clipboard()->mimeData();
                if (!data || !openData(*data))
                    m_workspace.notice.tell("The clipboard holds no picture. Copy one, or its file, and paste again.");
            });
    findAction(*window, Action::Open)->setIconText("Open");
}

void SourceControls::connectTransport()
{
    Player& player = m_workspace.session.player();
    connect(&m_transport, &TransportBar::playRequested, this, [&player](bool play) { player.setPlaying(play); });
    connect(&m_transport, &TransportBar::stepRequested, this, [&player](int frames) { player.step(frames); });
    connect(&m_transport, &TransportBar::seekRequested, this, [&player](std::int64_t index) { player.seek(index); });
    connect(&m_transport, &TransportBar::loopChanged, this, [&player](bool loop) { player.setLooping(loop); });
    connect(&m_transport, &TransportBar::speedChanged, this, [&player](double speed) { player.setSpeed(speed); });
    connect(&m_workspace.session, &Session::playingChanged, &m_transport, &TransportBar::setPlaying);
}

bool SourceControls::openData(const QMimeData& data)
{
    if (const QString path = localFile(data); !path.isEmpty()) {
        open(path);
        return true;
    }
    const auto image = qvariant_cast<QImage>(data.imageData());
    if (image.isNull())
        return false;
    // Corrections go by the name, and must not pass from one picture to the next.
    const QString name = ++m_pastedCount == 1 ? "Pasted picture" : QString("Pasted picture %1").arg(m_pastedCount);
    m_workspace.session.open(
        [image, name](const PixelAllocator& allocator) { return openImage(image, name, allocator); });
    return true;
}

void SourceControls::showSource()
{
    const SourceInfo& source = m_workspace.session.source();
    const bool isFile = source.kind != SourceKind::Camera && QFileInfo::exists(source.name);
    m_workspace.window.setWindowTitle(isFile ? shortName(source.name) : source.name);
    m_transport.setMedium(mediumOf(source), source.frameCount);
    // The first source may be the stand-in for one that failed, and must leave that message be.
    if (m_workspace.session.analysis()) {
        m_workspace.notice.resolve(Notice::Topic::Source);
        m_workspace.notice.resolve(Notice::Topic::Recovery);
    }
    if (isFile)
        setRecentFiles(QStringList{QFileInfo(source.name).absoluteFilePath()} + m_recent);
    offerPixelSize();
    if (!source.passedOver.isEmpty())
        m_workspace.notice.tell(source.passedOver);
}

void SourceControls::offerPixelSize()
{
    m_workspace.notice.withdrawOffer();
    const std::optional<PixelSize>& recorded = m_workspace.session.source().pixelSize;
    if (!recorded)
        return;
    const QString size = QString::number(recorded->size);
    const ScaleParams scale{parseScaleReferences(size.toStdString()),
                            recorded->unit.toStdString(),
                            {},
                            {},
                            m_workspace.session.source().name.toStdString()};
    const auto use = [this, scale] {
        m_workspace.document.apply("Pixel size", [&](Edits& edits) { edits.params.scale = scale; });
    };
    const auto accept = [this, use] {
        // Only what was marked by hand would be lost.
        if (m_workspace.document.params().scale.pictureSize && m_workspace.session.analysis())
            askToReplaceScale(m_workspace, use);
        else
            use();
    };
    const ScaleParams& now = m_workspace.document.params().scale;
    if (now.references != scale.references || now.unit != scale.unit || !now.plane.empty())
        m_workspace.notice.offer("The file records a pixel size of " + size + " " + recorded->unit + ".", "Use it",
                                 accept);
    else if (!now.markedOn.empty())
        use(); // It was accepted for the last file.
}

void SourceControls::showPosition()
{
    const SourceInfo& source = m_workspace.session.source();
    const Frame& frame = m_workspace.session.analysis()->result.frame;
    QString where = clockTime(frame.timeSeconds);
    if (source.kind == SourceKind::Sequence)
        where = m_transport.fontMetrics().elidedText(shortName(toQt(frame.source)), Qt::ElideMiddle, 180);
    else if (source.kind == SourceKind::Camera)
        where = source.name + QString(", %1 × %2").arg(frame.size.width).arg(frame.size.height);
    m_transport.setPosition(frame.index, where);
}

} // namespace houghscope
