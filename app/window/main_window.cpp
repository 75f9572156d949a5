#include "app/window/main_window.h"

#include "app/window/answers/answer_controls.h"
#include "app/window/controls/angle_controls.h"
#include "app/window/controls/camera_controls.h"
#include "app/window/controls/camera_settings_controls.h"
#include "app/window/controls/correction_controls.h"
#include "app/window/controls/export_controls.h"
#include "app/window/controls/first_picture.h"
#include "app/window/controls/linked_views.h"
#include "app/window/controls/measure_controls.h"
#include "app/window/controls/near_misses.h"
#include "app/window/controls/panel_controls.h"
#include "app/window/controls/param_controls.h"
#include "app/window/controls/region_controls.h"
#include "app/window/controls/selection_controls.h"
#include "app/window/controls/source_controls.h"
#include "app/window/controls/status_controls.h"
#include "app/window/controls/tool_controls.h"
#include "app/window/controls/view_controls.h"
#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/full_screen.h"
#include "app/window/launch.h"
#include "app/window/lesson/pinned_voters.h"
#include "app/window/lesson/tour.h"
#include "app/window/lesson/vote_player.h"
#include "app/window/measuring/inspect_controls.h"
#include "app/window/measuring/lens_controls.h"
#include "app/window/measuring/plane_controls.h"
#include "app/window/menus.h"
#include "app/window/settings.h"
#include "app/window/tuning/advice.h"
#include "app/window/tuning/slider_preview.h"
#include "app/window/tuning/template_controls.h"
#include "app/window/tuning/tuning_controls.h"
#include "app/window/whole_run/run_controls.h"
#include "app/window/work/work_controls.h"
#include "core/calibration.h"
#include "ui/canvas/canvas.h"
#include "ui/panels/notice.h"
#include "ui/panels/run_panel.h"
#include "ui/panels/tour_card.h"
#include "ui/panels/transport_bar.h"
#include "ui/panels/view_bar.h"
#include "ui/panels/vote_bar.h"
#include "ui/present/display.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QScreen>

namespace houghscope {
namespace {

constexpr int titleBarHeight = 32;

/// The canvas, with its bars around it and what floats over it.
struct Centre {
    Centre(QMainWindow& window, bool usesOpenGl)
        : canvas(new Canvas(usesOpenGl))
    {
        tools->setObjectName("tool-bar");
        tools->setOrientation(Qt::Vertical);
        tools->setIconSize({20, 20});
        readout->setObjectName("readout");
        readout->setAttribute(Qt::WA_TransparentForMouseEvents);

        auto* floating = new QVBoxLayout(canvas);
        floating->setSizeConstraint(QLayout::SetNoConstraint);
        floating->addWidget(notice, 0, Qt::AlignHCenter);
        floating->addStretch();
        floating->addWidget(readout, 0, Qt::AlignLeft);

        window.setCentralWidget(new QWidget);
        auto* grid = new QGridLayout(window.centralWidget());
        grid->setContentsMargins({});
        grid->setSpacing(0);
        grid->addWidget(tools, 0, 0, 6, 1);
        grid->addWidget(views, 0, 1);
        grid->addWidget(tour, 1, 1);
        grid->addWidget(canvas, 2, 1);
        grid->addWidget(votes, 3, 1);
        grid->addWidget(transport, 4, 1);
        grid->addWidget(run, 5, 1);
    }

    Canvas* canvas;
    QToolBar* tools = new QToolBar;
    ViewBar* views = new ViewBar;
    TourCard* tour = new TourCard;
    VoteBar* votes = new VoteBar;
    TransportBar* transport = new TransportBar;
    RunPanel* run = new RunPanel;
    Notice* notice = new Notice;
    QLabel* readout = makeLabel({}, "readout");
};

} // namespace

/// The canvas's layers are painted in the order in which these are made.
struct MainWindow::Parts {
    Parts(MainWindow& owner, const WindowOptions& options, const Params& params, QString recovery)
        : window(owner)
        , recoveryFolder(std::move(recovery))
        , device(options.device)
        , display(options.present)
        , session(display, options.device)
        , document(params, options.plan)
    {
    }

    MainWindow& window;
    QString recoveryFolder;
    DeviceOptions device;
    Display display;
    Session session;
    Document document;
    Findings findings{session, document};
    Centre centre{window, display.usesOpenGl()};
    CanvasInput input{*centre.canvas};
    Workspace workspace{window, session, document, findings, *centre.canvas, input, *centre.notice};

    ViewControls view{workspace, *centre.views, *centre.votes};
    FirstPicture firstPicture{workspace};
    AngleControls angles{workspace};
    VotePlayer votePlayer{workspace, *centre.views, *centre.votes};
    LinkedViews linked{workspace};
    NearMisses nearMisses{workspace};
    PanelControls panels{workspace, window};
    ParamControls parameters{workspace, panels.params()};
    SliderPreview preview{workspace, panels.params()};
    ToolControls tools{workspace};
    TemplateControls templates{workspace, tools, panels.params()};
    SelectionControls selection{workspace, tools};
    CorrectionControls corrections{workspace, tools};
    RegionControls regions{workspace, tools};
    PointPicker picker{workspace, tools};
    PlaneControls plane{workspace, tools, picker};
    LensControls lens{workspace};

    InspectControls inspect{workspace, tools, picker, panels};
    MeasureControls measure{workspace, tools, panels.measure()};
    TuningControls tuning{workspace, tools, panels};
    PinnedVoters pins{workspace, tools, linked, votePlayer, *centre.votes};
    Tour tour{workspace, *centre.tour, *centre.views, *centre.votes, pins};
    SourceControls source{workspace, *centre.transport};
    CameraSettingsControls cameraSettings{workspace, panels};
    CameraControls camera{workspace, cameraSettings};
    ExportControls exports{workspace, camera};
    StatusControls status{workspace, *window.statusBar(), *centre.readout};
    Advice advice{workspace, *window.statusBar()};
    FullScreen fullScreen{workspace, *centre.readout};
    RunControls run{workspace, *centre.run, fullScreen, device};
    AnswerControls answers{workspace, tools, panels};
    WorkControls work{workspace, source, recoveryFolder};
};

MainWindow::MainWindow(const WindowOptions& options, QSettings* settings)
    : m_settings(settings)
{
    const Remembered remembered = settings ? loadRemembered(*settings) : Remembered();
    m_parts = std::make_unique<Parts>(*this, options, options.params.value_or(remembered.params),
                                      settings ? recoveryFolder(*settings) : QString());
    const Centre& centre = m_parts->centre;
    placeActions(*this, *centre.tools, *centre.views, *centre.transport);
    setContextMenuPolicy(Qt::NoContextMenu);
    resize(QSize(1366, 768).boundedTo(screen()->availableSize() - QSize(0, titleBarHeight)));

    // Only a picture with nothing to play does without the bar.
    centre.transport->hide();
    connect(&m_parts->session, &Session::sourceChanged, centre.transport, [this] {
        m_parts->fullScreen.setShown(*m_parts->centre.transport, m_parts->session.source().kind != SourceKind::Picture);
    });

    m_parts->source.setRecentFiles(remembered.recentFiles);
    if (settings)
        restoreLayout(*settings, *this);
    if (options.view)
        centre.views->setStage(*options.view);
    if (auto* inspect = findAction(*this, Action::Inspect); !options.plan.isEmpty() && !inspect->isChecked())
        inspect->trigger();
    centre.canvas->setFocus();
    openFirstSource(options);
}

MainWindow::~MainWindow() = default;

const Workspace& MainWindow::workspace() const
{
    return m_parts->workspace;
}

bool MainWindow::event(QEvent* event)
{
    // Space plays and pauses, unless it is needed to press what has the focus.
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space &&
        (qobject_cast<QAbstractButton*>(focusWidget()) || qobject_cast<QComboBox*>(focusWidget()))) {
        event->accept();
        return true;
    }
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* /*event*/)
{
    m_parts->fullScreen.leave();
    m_parts->tour.end();
    Params params = m_parts->document.params();
    // That the camera is fixed is not taken for granted at the next start.
    const auto& shown = m_parts->session.analysis();
    if (shown && params.scale.isSet() && params.scale.pictureSize && params.scale.markedOn.empty())
        params.scale.markedOn = viewName(shown->result.frame);
    if (m_settings)
        saveSettings(*m_settings, {params, m_parts->source.recentFiles()}, *this);
}

void MainWindow::openFirstSource(const WindowOptions& options)
{
    if (options.camera)
        m_parts->camera.open(*options.camera);
    else if (!options.input.empty())
        m_parts->source.open(toQt(options.input));
    else
        m_parts->source.openScene();

    // With no picture to keep, the scene stands in.
    connect(
        &m_parts->session, &Session::sourceFailed, &m_parts->source,
        [this] {
            if (m_parts->session.source().name.isEmpty())
                m_parts->source.openScene();
        },
        Qt::SingleShotConnection);
}

} // namespace houghscope
