#pragma once

#include <QObject>

namespace houghscope {

/// One of the window's actions or submenus. Its control makes it; menus, bars and panels place it.
struct Action {
    Q_GADGET

public:
    // clang-format off
    enum Id : std::uint8_t {
        ActualSize, Add, AddCheck, AllStages, Answers, ApplyAnswer, Ask, AutoClasses, Axes, CameraLock, CameraSettings,
        Cameras, CancelRun, CancelSearch, ClearAnswers, ClearLens, ClearMarks, ClearRegions, ClearScale, Close,
        ClosePanel, CloseRun, CopyCommand, CopyCpp, CopyCppProgram, CopyPython, CopyPythonProgram, CopyRows, CopyTable,
        Defaults, DeleteCheck, DeleteItem, Derive, Detections, Devices, EditCheck, Ellipse, EnlargePlot, EstimateLens,
        Exclude, Export, ExportAll, ExportDetections, ExportPicture, ExportPlot, ExportRectified, ExportReport,
        ExportVerdicts, Find, Fit, FullScreen, Inspect, KeepDimension, KnownDiameter, KnownLength, Level, LoadLabels,
        LoadLens, LoadPreset, LoadTemplate, Loop, MarksComplete, Measure, Mirror, MoreLikeThis, MoveToClass,
        NameRegions, NearMisses, NetworkCamera, NewPlan, Numbers, OneView, Open, OpenFolder, OpenPlan, Overlays,
        Parameters, Paste, Pin, PinVoters, PlaneCorners, PlanePoints, PlaneSides, Play, PlotMotion, Polygon, Preset,
        Presets, Protractor, Recent, Record, Rectangle, Rectified, Redo, Reference, Relate, Remove, RemoveSelected,
        RemoveTemplate, ReplayVotes, ReportAll, Rerun, Reset, RestoreRemoved, RubOut, Ruler, RunAll, SaveLabels,
        SavePlan, SavePreset, SaveWork, SaveWorkAs, Scene, Select, SelectAll, Separator, ShareScale, Shun, SideBySide,
        Sizes, SketchPad, Stage, StartTuning, Steady, StepBack, StepForward, Straighten, Supported, SweepRadius, Teach,
        TeachClass, TeachPolygon, Timing, Tour, TourBack, TourClose, TourNext, Track, Trails, Tune, Undo, UnpinAll,
        UnpinLast, UseCamera, Want, WantAll, Wells, WholeCurves, ZoomIn, ZoomOut,
    };
    // clang-format on
    Q_ENUM(Id)

    Action(Id which, QString whose = {})
        : id(which)
        , subject(std::move(whose))
    {
    }

    /// Of its object, its icon and its entry in `window.ini`: `zoom-in`, or with a subject `find-circles`.
    QString name() const;

    Id id;
    QString subject; ///< The kind, stage or preset, where there is an action for each.
};

} // namespace houghscope
