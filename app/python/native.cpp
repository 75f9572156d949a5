// houghscope._native, which only the package's __init__.py uses. That checks the arguments and holds the locks.
#include "app/python/arrays.h"
#include "core/export.h"
#include "core/frame_reader.h"
#include "core/measuring.h"
#include "core/param_table.h"
#include "core/preset.h"
#include "core/text.h"
#include "core/views.h"

#include <pybind11/stl.h>

namespace py = pybind11;

namespace houghscope::python {
namespace {

template <typename Work>
auto withoutGil(const Work& work)
{
    const py::gil_scoped_release release;
    return work();
}

Device openDevice(const std::string& selector, int shape)
{
    DeviceOptions options;
    options.selector = selector;
    options.variant = static_cast<KernelVariant>(shape);
    options.cacheFolder = userCacheFolder();
    return withoutGil([&] { return Device(options); });
}

/// Parameters, with a plan if they came from one.
struct Settings {
    Plan plan;
    bool inspects = false;

    Settings with(const std::map<std::string, std::vector<std::string>>& keywords) const
    {
        Settings changed = *this;
        changed.plan.params = overridden(plan.params, Overrides(keywords.begin(), keywords.end()));
        if (inspects)
            seekFeatures(changed.plan);
        return changed;
    }
};

class Detector {
public:
    Detector(const std::string& selector, int shape)
        : m_device(openDevice(selector, shape))
        , m_analyzer(m_device)
    {
    }

    const DeviceInfo& device() const { return m_device.info(); }
    void restart() { m_analyzer.restart(); }

    Analysis runArray(const py::array& image, const Settings& settings, std::int64_t index)
    {
        const PictureView view = viewOf(image);
        // So the last array is let go here, and the run need not wait for the GIL to do it.
        const auto last = std::exchange(m_array, view.owner);
        const py::gil_scoped_release release;
        Frame frame = frameFromView(view);
        frame.index = index;
        return run(frame, settings);
    }

    Analysis run(const Frame& frame, const Settings& settings)
    {
        const Plan& plan = settings.plan;
        Analysis analysis = settings.inspects ? m_analyzer.inspect(frame, plan) : m_analyzer.run(frame, plan.params);
        // Results are collected by the thousand.
        analysis.result.frame.pixels = nullptr;
        analysis.result.frame.deep = nullptr;
        analysis.result.rejected = std::vector<Candidate>();
        return analysis;
    }

    py::array stage(int stage, int level, std::optional<double> radius, bool isRectified, bool isRaw)
    {
        const StageView view{static_cast<Stage>(stage), level, radius, isRectified};
        Pipeline& pipeline = m_analyzer.pipeline();
        if (view.stage == Stage::Source)
            return arrayOf(withoutGil([&] { return pipeline.render(view, pipeline.size(view)); }));
        if (isRaw)
            return arrayOf(withoutGil([&] { return pipeline.values(view); }));
        return arrayOf(withoutGil([&] { return pipeline.dump(view); }));
    }

private:
    Device m_device;
    Analyzer m_analyzer;
    std::shared_ptr<const void> m_array;
};

void addErrors(py::module_& module)
{
    const auto both = [](py::handle first, py::handle second) { return py::make_tuple(first, second); };
    const py::handle error = py::register_exception<Error>(module, "Error", PyExc_RuntimeError);
    const py::handle paramError =
        py::register_exception<ParamError>(module, "ParamError", both(error, PyExc_ValueError));
    py::register_exception<FileError>(module, "FileError", both(paramError, PyExc_OSError));
    py::register_exception<LimitError>(module, "LimitError", both(error, PyExc_ValueError));
    py::register_exception<DeviceError>(module, "DeviceError", error);
}

py::tuple describe(const DeviceInfo& device)
{
    return py::make_tuple(device.index, device.name, device.platform, device.isGpu, device.memoryBytes);
}

void addTables(py::module_& module)
{
    constexpr std::array kindNames{"integer", "real", "choice", "choices", "text"}; // In the order of ParamKind.
    py::list parameters;
    for (const ParamSpec& spec : paramTable())
        parameters.append(py::make_tuple(spec.key, kindNames.at(static_cast<std::size_t>(spec.kind)), spec.allowsAuto,
                                         spec.choices, spec.get({}), spec.help));
    py::list plurals;
    for (const Kind* kind : kinds())
        plurals.append(kind->plural);
    module.attr("PARAMETERS") = parameters;
    module.attr("KINDS") = plurals;
    module.attr("STAGES") = stageNames();
    module.attr("VERSION") = HOUGHSCOPE_VERSION;
}

py::bytes pickled(const Frame& frame)
{
    std::string bytes;
    writeFrame(frame, [&](std::string_view part) { bytes += part; });
    return bytes;
}

Frame unpickled(const py::bytes& state)
{
    std::string_view rest = state;
    const std::optional<Frame> frame = readFrame([&](void* target, std::size_t count) {
        const std::size_t copied = rest.copy(static_cast<char*>(target), count);
        rest.remove_prefix(copied);
        return copied == count;
    });
    if (!frame)
        throw Error("the pickled frame is cut short");
    return *frame;
}

void addValues(py::module_& module)
{
    py::class_<Settings>(module, "Settings")
        .def(py::init<>())
        .def_static("from_preset", [](const std::string& path) { return Settings{{loadPreset(path), {}, {}}}; })
        .def_static("from_plan", [](const std::string& path) { return Settings{loadPlan(path), true}; })
        .def("changed", &Settings::with)
        .def("preset", [](const Settings& settings) { return formatPreset(settings.plan.params); })
        .def("tracks", [](const Settings& settings) { return settings.plan.params.track; });

    py::class_<Frame>(module, "Frame", "A frame that read() gave, for a Detector. Its pixels are stage('source').")
        .def(py::pickle(&pickled, &unpickled))
        .def_readonly("source", &Frame::source)
        .def_readonly("index", &Frame::index)
        .def_readonly("time_s", &Frame::timeSeconds)
        .def_property_readonly("width", [](const Frame& frame) { return frame.size.width; })
        .def_property_readonly("height", [](const Frame& frame) { return frame.size.height; });

    py::class_<Analysis>(module, "Analysis")
        .def("records", recordsOf)
        .def("texts", textsOf)
        .def("json", toJson)
        .def("shapes_json", [](const Analysis& analysis) { return exportFrame(ExportFormat::JsonLines, analysis); });
}

void addWorkers(py::module_& module)
{
    const py::call_guard<py::gil_scoped_release> releasing;
    py::class_<Detector>(module, "Detector")
        .def(py::init<const std::string&, int>())
        .def("device", [](const Detector& detector) { return describe(detector.device()); })
        .def("run_array", &Detector::runArray)
        .def("run_frame", &Detector::run, releasing)
        .def("restart", &Detector::restart)
        .def("stage", &Detector::stage);

    py::class_<FrameReader>(module, "Reader")
        .def(py::init<const std::vector<std::string>&, const std::string&>())
        .def("wait", &FrameReader::waitForFrame, releasing)
        .def("next", &FrameReader::next, releasing);

    module.def("picture_text", [](const py::array& image) { return StoredPicture(viewOf(image)).text(); });
    module.def("devices", [] {
        py::list devices;
        for (const DeviceInfo& device : withoutGil(listDevices))
            devices.append(describe(device));
        return devices;
    });
}

} // namespace
} // namespace houghscope::python

PYBIND11_MODULE(_native, module)
{
    using namespace houghscope::python;
    addErrors(module);
    addTables(module);
    addValues(module);
    addWorkers(module);
}
