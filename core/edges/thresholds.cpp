#include "core/edges/thresholds.h"

#include "core/edges/gradient_response.h"

#include <algorithm>
#include <cstring>

namespace houghscope {
namespace {

int limitOf(double value, const GradientParams& gradient)
{
    const double scaled = gradient.aperture == 7 ? value / 16 : value;
    const double capped = std::min(scaled, 32767.0);
    return static_cast<int>(gradient.norm == Norm::L2 ? capped * capped : scaled);
}

gpu::GradientGains gainsOf(const GradientParams& gradient)
{
    const GradientResponse response = gradientResponse(gradient);
    // The L1 norm is on average 4 / pi of the L2 norm.
    constexpr float l1Gain = 1.27F;
    const float normGain = gradient.norm == Norm::L2 ? 1.0F : l1Gain;
    return {response.step * normGain, response.noise * normGain};
}

} // namespace

const Thresholds& ThresholdStage::run(Runtime& runtime, const Layout& layout, const Pyramid& pyramid,
                                      const Blurred& blurred, const GradientParams& gradient, const CannyParams& params,
                                      bool tracks, bool holds, bool measures)
{
    const bool isAutomatic = !params.low || !params.high || measures;
    m_output.revision = m_memo.update(isAutomatic ? blurred.revision : 0, gradient, params, tracks, measures, [&] {
        runtime.enterStage("thresholds");
        const double low = params.low.value_or(-1);
        const double high = params.high.value_or(-1);
        const gpu::CannyLimits given{
            limitOf(low, gradient), limitOf(high, gradient), static_cast<float>(low), static_cast<float>(high), 0, 0};
        if (!isAutomatic) {
            runtime.write(m_output.limits, std::vector{given});
            return;
        }
        runtime.reserve(m_output.limits, sizeof given);
        runtime.reserve(m_samples, gpu::ThresholdSamples * sizeof(cl_uchar2));
        const bool isL2 = gradient.norm == Norm::L2;
        runtime.launch({"edges/thresholds.cl", "samplePicture", Team::Small},
                       gpu::ThresholdSamples / static_cast<int>(Team::Small), pyramid.full, blurred.pixels,
                       layout.table, gradient.aperture, isL2, gainsOf(gradient), m_samples);
        runtime.launch({"edges/thresholds.cl", "chooseThresholds", Team::Large}, 1, m_samples, gradient.aperture, isL2,
                       gainsOf(gradient), given, holds, m_output.limits);
    });
    return m_output;
}

void ThresholdStage::startReading(Runtime& runtime, const CannyParams& params)
{
    if (params.low && params.high)
        return;
    m_readMemo.update(m_output.revision, [&] {
        m_chosen.start(runtime, m_output.limits, sizeof(gpu::CannyLimits));
        runtime.queue().flush();
    });
}

CannyParams ThresholdStage::resolved(const CannyParams& params) const
{
    if (params.low && params.high)
        return params;
    gpu::CannyLimits chosen{};
    std::memcpy(&chosen, m_chosen.bytes().data(), sizeof chosen);
    return {params.low.value_or(chosen.lowValue), params.high.value_or(chosen.highValue)};
}

const Thresholds& LocalThresholdStage::run(Runtime& runtime, const Layout& layout, const Blurred& blurred,
                                           const GradientParams& gradient, const Thresholds& whole)
{
    m_output.revision = m_memo.update(blurred.revision, whole.revision, [&] {
        runtime.enterStage("thresholds");
        runtime.reserve(m_output.limits, (layout.elements / gpu::ThresholdCell + 1) * sizeof(cl_int2));
        runtime.launch({"edges/thresholds.cl", "lowerThresholds", Team::Small}, runtime.listTeams(Team::Small),
                       blurred.pixels, layout.table, layout.levelCount(), gradient.aperture, gradient.norm == Norm::L2,
                       gainsOf(gradient), whole.limits, m_output.limits);
    });
    return m_output;
}

} // namespace houghscope
