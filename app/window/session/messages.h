#pragma once

#include "core/analyzer.h"
#include "core/device.h"
#include "ui/canvas/pane.h"
#include "ui/present_mode.h"

#include <QString>

#include <exception>
#include <map>

// The values that pass between the window's threads.
namespace houghscope {

struct Feed {
    Frame frame;
    int take = 0; ///< Changes whenever this frame does not follow on from the last: a new source, a seek, a loop.
};

/// What the worker is to compute, beside the result.
struct Extras {
    bool stageTimes = false;
    bool steadiness = false; ///< Shapes and Auto values are steadied as by tracking, but get no identities.
    bool sourcePixels = false;

    bool operator==(const Extras&) const = default;
};

struct Request {
    Params params;
    Corrections corrections;
    Extras extras;
    std::vector<PaneRequest> panes;
    Plan plan; ///< If it has a reference, which takes the device; otherwise empty.
};

struct LiveAnalysis : Analysis {
    Corrections corrections;
    int take = 0;
    int levelCount = 1;
    Extras extras;
    std::map<Identity, std::vector<Segment>> supportedSpans; ///< Of unbounded shapes.
    Plane<Rgba> sourcePixels;
    // NOLINTBEGIN(readability-redundant-member-init): lets them be left out.
    Plan plan = {};         ///< Of the inspection.
    QString planFault = {}; ///< Why there is none.
    // NOLINTEND(readability-redundant-member-init)
};

/// Pictures travel with the result that they show, so an overlay cannot drift from its picture.
struct Output {
    std::shared_ptr<const LiveAnalysis> analysis;
    std::vector<PanePicture> pictures;
};

struct DeviceStatus {
    DeviceInfo current;
    std::vector<DeviceInfo> all;
    PresentMode present = PresentMode::Raster;
    QString sharingFailure;
};

struct Failure {
    QString message;
    std::exception_ptr cause;

    /// Call while handling the error.
    static Failure of(const std::exception& error)
    {
        const bool outOfMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
        return {outOfMemory ? "There is not enough memory; close other programs, or use a smaller picture"
                            : QString::fromUtf8(error.what()),
                std::current_exception()};
    }
};

/// Work for the worker thread, between frames.
struct Job {
    /// Gets the pipeline as its last run left it, and that run's analysis. It may throw.
    std::function<void(Pipeline&, const LiveAnalysis&)> work;
    /// Always follows, with what `work` threw or an empty text.
    std::function<void(const QString& error)> done;
    /// Whether `work` runs the pipeline on other frames or parameters, so that the last run must be made again.
    bool runsPipeline = false;
};

} // namespace houghscope
