#include "core/calibration.h"

#include "core/kind.h"
#include "core/lens.h"
#include "core/text.h"

#include <algorithm>

namespace houghscope {
namespace {

std::string lensMismatch(const Params& params, Size frame)
{
    if (!params.lens.model)
        return {};
    const Lens& lens = *params.lens.model;
    const std::string remedy = ", and this one is " + formatSize(frame) + "; calibrate at this size";
    if (lens.size)
        return lens.size == frame ? "" : "the lens is calibrated for pictures of " + formatSize(*lens.size) + remedy;
    // Where the file gives no size, the principal point tells it roughly.
    const auto isCentral = [](double centre, int side) { return std::abs(centre / side - 0.5) < 0.1; };
    if (isCentral(lens.centre.x, frame.width) && isCentral(lens.centre.y, frame.height))
        return {};
    return "the lens names no size, but its centre suggests pictures of another" + remedy +
           ", or add image_width and image_height";
}

std::string nameOf(const ScaleParams& scale)
{
    return scale.plane.empty() ? "the scale" : "the plane";
}

std::string scaleMismatch(const ScaleParams& scale, Size frame)
{
    if (!scale.isSet() || !scale.pictureSize || scale.pictureSize == frame)
        return {};
    return nameOf(scale) + " was marked on a picture of " + formatSize(*scale.pictureSize) + ", and this one is " +
           formatSize(frame) + "; mark it again, or empty calibrated-size";
}

Warp rectified(Warp warp, const Rectification& rectification)
{
    warp.fromPicture = rectification.fromPicture;
    warp.size = rectification.size;
    return warp;
}

} // namespace

std::string calibrationMismatch(const Params& params, Size frame)
{
    const std::string ofLens = lensMismatch(params, frame);
    return ofLens.empty() ? scaleMismatch(params.scale, frame) : ofLens;
}

std::string viewName(const Frame& frame)
{
    return frame.isMirrored ? frame.source + ", mirrored" : frame.source;
}

bool isMarkedElsewhere(const ScaleParams& scale, const Frame& frame)
{
    return scale.isSet() && !scale.markedOn.empty() && scale.markedOn != viewName(frame);
}

Params withFittingCalibration(Params params, const Frame& frame, std::vector<std::string>& warnings)
{
    ScaleParams& scale = params.scale;
    std::string mismatch = calibrationMismatch(params, frame.size);
    if (mismatch.empty() && isMarkedElsewhere(scale, frame))
        mismatch = nameOf(scale) + " was marked on another picture";
    if (!mismatch.empty()) {
        warnings.push_back("not calibrated: " + mismatch);
        scale.references.clear();
        scale.plane.clear();
    }
    if (!lensMismatch(params, frame.size).empty())
        params.lens = {};
    if (std::optional<Lens>& lens = params.lens.model) {
        lens->isMirrored = frame.isMirrored;
        lens->size = frame.isMirrored ? frame.size : lens->size;
    }
    if (std::string doubt = planeDoubt(scale); !doubt.empty()) {
        warnings.push_back(std::move(doubt));
        if (const auto outlier = planeOutlier(scale.plane))
            scale.plane.erase(scale.plane.begin() + static_cast<std::ptrdiff_t>(outlier->index));
    }
    return params;
}

std::string planeDoubt(const ScaleParams& scale)
{
    if (scale.plane.empty() || marksAgree(scale.plane))
        return {};
    const auto inUnit = [&](double length) { return formatDigits(length, 2) + " " + scale.unit; };
    const auto place = [](Point point) { return formatDigits(point.x, 4) + "," + formatDigits(point.y, 4); };
    const std::optional<PlaneOutlier> outlier = planeOutlier(scale.plane);
    if (!outlier)
        return "the plane's points disagree by " + inUnit(planeMisfit(scale.plane)) +
               ", so sizes are in doubt; check their real positions, and correct the lens";
    return "the plane's point " + std::to_string(outlier->index + 1) + " is left out: it is given as " +
           place(scale.plane[outlier->index].world) + ", but the others put it at " + place(outlier->expected);
}

Warp correctingWarp(const Params& params, Size frame)
{
    return {frame, params.lens.model, {}};
}

Warp searchingWarp(const Params& params, Size frame)
{
    const Warp warp = correctingWarp(params, frame);
    return params.scale.plane.empty() ? warp : rectified(warp, rectifyFrame(params.scale.plane, frame));
}

Warp showingWarp(const Params& params, Size frame)
{
    const Warp warp = correctingWarp(params, frame);
    return params.scale.plane.empty() ? warp : rectified(warp, rectifyView(params.scale.plane, frame));
}

void mapShapes(Result& result, const Homography& map)
{
    for (auto* candidates : {&result.kept, &result.rejected}) {
        for (Candidate& candidate : *candidates) {
            candidate.shape = kindOf(candidate.shape).mapped(candidate.shape, map);
            if (candidate.extent)
                candidate.extent = Segment{map(candidate.extent->from), map(candidate.extent->to)};
        }
    }
}

} // namespace houghscope
