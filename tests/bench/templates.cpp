#include "tests/bench/templates.h"

#include "core/frame_colours.h"
#include "core/pipeline.h"
#include "tests/bench/measure.h"
#include "tests/support/keys.h"
#include "tests/support/pictures.h"

#include <opencv2/imgproc.hpp>

#include <cstdio>

namespace houghscope::bench {
namespace {

cv::Mat withKeys(cv::Mat picture, int count)
{
    test::Scene keys({picture.cols, picture.rows}, 0, 1);
    test::strewKeys(keys, count, 255);
    cv::Mat grown;
    cv::dilate(keys.picture(), grown, {}, {-1, -1}, 4);
    picture = picture.clone();
    picture.setTo(50, grown);
    return picture + 150.0 / 255 * keys.picture();
}

/// On the square that holds it at any angle.
cv::Mat turnedBy(const cv::Mat& part, double degrees)
{
    cv::Mat map =
        cv::getRotationMatrix2D({static_cast<float>(part.cols) / 2, static_cast<float>(part.rows) / 2}, degrees, 1);
    map.at<double>(1, 2) += (part.cols - part.rows) / 2.0;
    cv::Mat turned;
    cv::warpAffine(part, turned, map, {part.cols, part.cols}, cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    return turned;
}

/// Every ten degrees at a quarter of the size, and then every degree round each peak at full size.
std::size_t correlate(const cv::Mat& picture, const cv::Mat& part)
{
    constexpr int shrink = 4;
    constexpr double minRough = 0.5;
    constexpr double minFine = 0.6;
    const auto small = [](const cv::Mat& full) {
        cv::Mat shrunk;
        cv::resize(full, shrunk, {}, 1.0 / shrink, 1.0 / shrink, cv::INTER_AREA);
        return shrunk;
    };
    const cv::Mat coarse = small(picture);
    cv::Mat scores;
    cv::Mat best;
    cv::Mat angles;
    for (int angle = 0; angle < 360; angle += 10) {
        cv::matchTemplate(coarse, small(turnedBy(part, angle)), scores, cv::TM_CCOEFF_NORMED);
        if (best.empty()) {
            best = scores.clone();
            angles = cv::Mat::zeros(best.size(), CV_32S);
        }
        angles.setTo(angle, scores > best);
        best = cv::max(best, scores);
    }
    std::size_t count = 0;
    double score = 0;
    cv::Point peak;
    const auto hasPeak = [&] {
        cv::minMaxLoc(best, nullptr, &score, nullptr, &peak);
        return score > minRough;
    };
    while (hasPeak()) {
        cv::circle(best, peak, part.cols / shrink / 2, 0, cv::FILLED);
        const cv::Rect near = (cv::Rect(shrink * peak - cv::Point(shrink, shrink),
                                        cv::Size(part.cols + 2 * shrink, part.cols + 2 * shrink))) &
                              cv::Rect({}, picture.size());
        double fine = 0;
        for (int turn = -5; turn <= 5 && std::min(near.width, near.height) >= part.cols; ++turn) {
            cv::matchTemplate(picture(near), turnedBy(part, angles.at<int>(peak) + turn), scores, cv::TM_CCOEFF_NORMED);
            cv::minMaxLoc(scores, nullptr, &score);
            fine = std::max(fine, score);
        }
        count += fine > minFine ? 1 : 0;
    }
    return count;
}

/// Its time grows with the square of the edges, so it gets a corner of the picture.
void printGuil(const cv::Mat& corner, const cv::Mat& part)
{
    const cv::Ptr<cv::GeneralizedHoughGuil> guil = cv::createGeneralizedHoughGuil();
    guil->setMinScale(0.9);
    guil->setMaxScale(1.1);
    guil->setAngleThresh(1500);
    guil->setScaleThresh(100);
    guil->setPosThresh(20);
    guil->setMinDist(40);
    guil->setTemplate(part);
    std::vector<cv::Vec4f> found;
    const double time = millisecondsOf([&] { guil->detect(corner, found); });
    std::printf("  GeneralizedHoughGuil, once on %d x %d of it: %.0f ms\n", corner.cols, corner.rows, time);
}

} // namespace

void printTemplates(const Device& device, const cv::Mat& picture, double seconds, bool hasPeers)
{
    const Params params = test::findingTemplates({test::keyTemplate()});
    const Frame taught = frameOf(params.of<Match>().templates[0].picture.pixels());
    const cv::Mat part = test::toMat({taught.size, {taught.pixels.get(), taught.pixels.get() + taught.size.area()}});
    // Mirror images would hold other keys.
    const auto shifted = [](const cv::Mat& one) { return std::vector<cv::Mat>{one, one + 1}; };
    const cv::Mat ten = withKeys(picture, 10);
    Pipeline first(device);
    Pipeline second(device);
    PipelineRunner few(first, shifted(ten), params, device.pixelAllocator());
    PipelineRunner many(second, shifted(withKeys(picture, 100)), params, device.pixelAllocator());

    std::vector<Contender> contenders{[&](int) { return few(); }, [&](int) { return many(); }};
    std::vector<std::pair<const char*, std::size_t>> rows{{"houghscope", few.results().front().kept.size()},
                                                          {"  with 100 keys", many.results().front().kept.size()}};
    if (hasPeers) {
        contenders.emplace_back([&](int) { return millisecondsOf([&] { correlate(ten, part); }); });
        rows.emplace_back("matchTemplate", correlate(ten, part));
    }
    const std::vector<Timing> times = race(contenders, seconds);
    std::printf("templates, %d x %d\n", picture.cols, picture.rows);
    for (std::size_t i = 0; i < times.size(); ++i)
        std::printf("  %-18s %9.3f ms median %8.2fx %5zu found\n", rows[i].first, times[i].median,
                    times[i].median / times[0].median, rows[i].second);
    if (hasPeers)
        printGuil(ten(cv::Rect(0, 0, 480, 270)), part);

    std::printf("  device:");
    for (const StageTime& stage : few.stageTimes())
        std::printf(" %s %.3f;", stage.stage.c_str(), stage.milliseconds);
    const Frame frame = test::toFrame(ten);
    const Params other = test::findingTemplates({test::keyTemplate("other", 12)});
    std::printf("\n  teaching, to the first result: %.1f ms\n", first.run(frame, other).milliseconds);
}

} // namespace houghscope::bench
