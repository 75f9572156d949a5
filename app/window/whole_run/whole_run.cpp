#include "app/window/whole_run/whole_run.h"

#include "app/io/decoders.h"
#include "app/io/files.h"
#include "app/io/report/report.h"
#include "app/window/session/messages.h"
#include "core/detections.h"
#include "core/measuring.h"

namespace houghscope {
namespace {

/// Just what plots and exports need, since every frame's is kept.
Analysis lightened(Analysis analysis)
{
    Result& full = analysis.result;
    Result light;
    light.frame = full.frame;
    light.frame.pixels.reset();
    light.frame.deep.reset();
    light.params = std::move(full.params);
    light.resolved = std::move(full.resolved);
    light.warnings = std::move(full.warnings);
    for (Detection& detection : analysis.detections) {
        if (std::optional<Track>& track = detection.track; track && !track->trail.empty())
            track->trail = std::vector{track->trail.back()};
    }
    Analysis kept{std::move(light), std::move(analysis.detections), {}};
    kept.derived.tiltDeg = analysis.derived.tiltDeg;
    return kept;
}

} // namespace

void WholeRun::perform(const Order& order, const std::stop_token& stop)
{
    QString error;
    try {
        analyseAll(order, stop);
    } catch (const std::exception& cause) {
        error = Failure::of(cause).message;
    }
    const std::scoped_lock lock(m_mutex);
    m_news.hasEnded = true;
    m_news.error = error;
}

WholeRun::News WholeRun::take()
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_news, {});
}

void WholeRun::publish(std::optional<CountedPart> part)
{
    const std::scoped_lock lock(m_mutex);
    if (part)
        m_news.parts.push_back(std::move(*part));
}

void WholeRun::analyseAll(const Order& order, const std::stop_token& stop)
{
    // Opened first, so that a folder which cannot be written is known before the wait.
    std::optional<OutputFile> file;
    if (!order.reportPath.isEmpty())
        file.emplace(order.reportPath);
    Report report;
    const Device device(order.device);
    Analyzer analyzer(device);
    const auto source = openFile(order.source, device.pixelAllocator());
    Plan plan = order.plan;
    plan.params = order.params;
    if (!plan.isEmpty())
        report.setPlan(plan);
    PartTally tally;
    const auto endPart = [&](std::optional<CountedPart> part) {
        if (part)
            report.addPart(part->result, part->inspection);
        publish(std::move(part));
    };
    const auto judge = [&](const Analysis& found) {
        Analysis analysis = finished(found.result, found.detections, order.corrections);
        analysis.derived.tiltDeg = found.derived.tiltDeg;
        if (order.plan.isEmpty())
            return analysis;
        Inspection& inspection = analysis.inspection.emplace(analyzer.inspect(analysis, plan));
        if (isStream(source->info().kind))
            endPart(tally.add(analysis.result, inspection));
        else
            publish(countedPart(analysis.result, inspection));
        return analysis;
    };
    bool hasResults = false;
    for (std::int64_t index = 0; !stop.stop_requested(); ++index) {
        try {
            const std::optional<Frame> frame = source->next();
            if (!frame)
                break;
            index = frame->index;
            Analysis found =
                namingLimits(QString::fromStdString(frame->source), [&] { return analyzer.run(*frame, order.params); });
            const Analysis judged = judge(found);
            if (file) {
                report.fetch(analyzer.pipeline(), judged);
                report.add(judged);
            }
            hasResults = true;
            const std::scoped_lock lock(m_mutex);
            m_news.frames.push_back(lightened(std::move(found)));
        } catch (const InputError& error) {
            report.addFailure(error.what());
            const std::scoped_lock lock(m_mutex);
            m_news.faults.push_back({index, error.what()});
        }
    }
    if (stop.stop_requested())
        return;
    endPart(tally.finish());
    if (!hasResults)
        throw InputError(order.source.toStdString(), "none of its pictures could be read");
    if (file) {
        file->write(report.page());
        file->commit();
    }
}

} // namespace houghscope
