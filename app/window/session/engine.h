#pragma once

#include "app/window/session/messages.h"
#include "ui/present/presenter.h"

namespace houghscope {

/// Everything that the worker thread owns: the device, the analyzer and the textures. It is synchronous,
/// and every call may throw.
class Engine {
public:
    explicit Engine(const Display& display);

    /// Keeps the present device if the new one cannot be opened.
    DeviceStatus open(const DeviceOptions& options);
    void close();
    bool isOpen() const { return m_device.has_value(); }
    const std::optional<Device>& device() const { return m_device; }

    /// Runs and draws only what has changed since the last call.
    Output process(const Feed& feed, const Request& request);
    void perform(const Job& job);

private:
    std::shared_ptr<const LiveAnalysis> analyse(const Feed& feed, const Request& request);
    PanePicture draw(std::size_t pane, const PaneRequest& request, const LiveAnalysis& analysis);

    Presenter m_presenter;
    std::optional<Device> m_device;
    Analyzer m_analyzer;
    std::shared_ptr<const LiveAnalysis> m_analysis; ///< Of the pipeline's last run.
    Frame m_analysed;
    Output m_drawn;
};

} // namespace houghscope
