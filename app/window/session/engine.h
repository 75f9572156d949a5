#pragma once

#include "app/window/session/messages.h"
#include "ui/present/presenter.h"

namespace houghscope {

/// Everything that the worker thread owns: the device, the pipeline, the textures and the tracker. It is synchronous,
/// and every call may throw.
class Engine {
public:
    explicit Engine(const Display& display);

    /// Keeps the present device if the new one cannot be opened.
    DeviceStatus open(const DeviceOptions& options);
    void close();
    bool isOpen() const { return m_detector.has_value(); }
    /// Empty while closed.
    PixelAllocator pixelAllocator() const;

    /// Runs and draws only what has changed since the last call.
    Output process(const Feed& feed, const Request& request);
    void perform(const Job& job);

private:
    struct Detector {
        Device device;
        Pipeline pipeline;
    };

    Detector& detector();
    std::shared_ptr<const Analysis> analyse(const Feed& feed, const Request& request);
    PanePicture draw(std::size_t pane, const PaneRequest& request, const Analysis& analysis);

    Presenter m_presenter;
    std::optional<Detector> m_detector;
    Tracker m_tracker;
    std::shared_ptr<const Analysis> m_analysis; ///< Of the pipeline's last run.
    Frame m_analysed;
    Output m_drawn;
};

} // namespace houghscope
