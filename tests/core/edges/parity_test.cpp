#include "core/geometry.h"
#include "tests/support/pictures.h"

#include <QTest>

#include <opencv2/imgproc.hpp>

using namespace houghscope;
using namespace houghscope::test;

namespace {

cv::Mat grayOf(const cv::Mat& colour)
{
    cv::Mat gray;
    cv::cvtColor(colour, gray, cv::COLOR_BGR2GRAY);
    return gray;
}

Pipeline& pipeline()
{
    QFETCH_GLOBAL(const KernelVariant, variant);
    return pipelineFor(variant);
}

cv::Mat picture()
{
    QFETCH_GLOBAL(const QSize, size);
    return randomPicture({size.width(), size.height()}, size.width() * 1000 + size.height());
}

cv::Mat stageOf(const cv::Mat& input, const std::string& flags, Stage stage, int level = 0)
{
    pipeline().run(toFrame(input), paramsFrom("--find lines --line-refine off " + flags));
    return toMat(pipeline().dump({stage, level, {}}));
}

int largestDifference(const cv::Mat& a, const cv::Mat& b)
{
    return static_cast<int>(cv::norm(a, b, cv::NORM_INF));
}

} // namespace

/// Each stage against OpenCV, at sizes that straddle vectors, tiles and chunks.
class ParityTest : public QObject {
    Q_OBJECT

private slots:
    static void initTestCase_data()
    {
        QTest::addColumn<KernelVariant>("variant");
        QTest::addColumn<QSize>("size");
        const QList<QSize> sizes{{1, 1},   {2, 3},   {7, 93},   {93, 7},    {16, 32},  {17, 33},
                                 {64, 16}, {65, 65}, {131, 67}, {497, 101}, {1027, 35}};
        for (const KernelVariant variant : {KernelVariant::Cpu, KernelVariant::Gpu}) {
            for (const QSize size : sizes)
                QTest::addRow("%s %dx%d", variant == KernelVariant::Cpu ? "cpu" : "gpu", size.width(), size.height())
                    << variant << size;
        }
    }

    static void gray() { QCOMPARE(largestDifference(stageOf(picture(), "", Stage::Gray), grayOf(picture())), 0); }

    static void channels()
    {
        std::vector<cv::Mat> bgr;
        cv::split(picture(), bgr);
        QCOMPARE(largestDifference(stageOf(picture(), "--channel blue", Stage::Gray), bgr[0]), 0);
        QCOMPARE(largestDifference(stageOf(picture(), "--channel green", Stage::Gray), bgr[1]), 0);
        QCOMPARE(largestDifference(stageOf(picture(), "--channel red", Stage::Gray), bgr[2]), 0);

        cv::Mat saturation;
        cv::cvtColor(picture(), saturation, cv::COLOR_BGR2HSV);
        cv::extractChannel(saturation, saturation, 1);
        QCOMPARE_LE(largestDifference(stageOf(picture(), "--channel saturation", Stage::Gray), saturation), 1);
    }

    static void equalize()
    {
        const cv::Mat gray = grayOf(picture());
        for (const cv::Mat& input : {gray, cv::Mat(gray / 9 + 100), cv::Mat(gray * 0 + 77)}) {
            cv::Mat expected;
            cv::equalizeHist(input, expected);
            QCOMPARE(largestDifference(stageOf(input, "--equalize global", Stage::Equalized), expected), 0);
        }
    }

    static void clahe()
    {
        for (const auto& [clip, tiles] : {std::pair{2, 8}, {5, 3}, {40, 1}}) {
            cv::Mat expected;
            cv::createCLAHE(clip, {tiles, tiles})->apply(grayOf(picture()), expected);
            const std::string flags = cv::format("--equalize clahe --clahe-clip %d --clahe-tiles %d", clip, tiles);
            QCOMPARE_LE(largestDifference(stageOf(picture(), flags, Stage::Equalized), expected), 1);
        }
    }

    static void blur()
    {
        for (const int side : {1, 3, 5, 7, 9, 15, 31}) {
            cv::Mat expected;
            cv::GaussianBlur(grayOf(picture()), expected, {side, side}, 0);
            const cv::Mat actual = stageOf(picture(), cv::format("--blur %d", side), Stage::Blurred);
            QCOMPARE_LE(largestDifference(actual, expected), side <= 7 ? 0 : 1);
        }
    }

    static void gradient()
    {
        for (const int aperture : {3, 5}) {
            cv::Mat dx;
            cv::Mat dy;
            cv::Sobel(grayOf(picture()), dx, CV_32F, 1, 0, aperture, 1, 0, cv::BORDER_REPLICATE);
            cv::Sobel(grayOf(picture()), dy, CV_32F, 0, 1, aperture, 1, 0, cv::BORDER_REPLICATE);
            stageOf(picture(), cv::format("--blur 1 --norm l1 --aperture %d", aperture), Stage::Gradient);
            const cv::Mat actual(pipeline().values({Stage::Gradient, 0, {}}).values, true);
            QCOMPARE(largestDifference(actual.reshape(1, dx.rows), cv::abs(dx) + cv::abs(dy)), 0);
        }
    }

    static void canny()
    {
        for (const auto& [aperture, low] : {std::pair{3, 40.5}, {3, 0}, {5, 500.3}, {7, 7000.7}}) {
            for (const bool l2 : {false, true}) {
                const double high = low * 4 + 90;
                cv::Mat expected;
                cv::Canny(grayOf(picture()), expected, low, high, aperture, l2);
                const std::string flags = cv::format("--blur 1 --aperture %d --canny-low %g --canny-high %g --norm %s",
                                                     aperture, low, high, l2 ? "l2" : "l1");
                QVERIFY2(largestDifference(stageOf(picture(), flags, Stage::Edges), expected) == 0, flags.c_str());
                QCOMPARE(std::ssize(pipeline().edgePoints()), cv::countNonZero(expected));
            }
        }
    }

    static void rawLines()
    {
        cv::Mat edges;
        cv::Canny(grayOf(picture()), edges, 60, 180);
        // The last is as dense as an edge map can be.
        for (const cv::Mat& input : {edges, cv::Mat(edges * 0 + 1)}) {
            const int threshold = std::min(input.cols, input.rows) / 3;
            std::vector<cv::Vec3f> expected;
            cv::HoughLines(input, expected, 1, CV_PI / 180, threshold);
            const std::vector<Line> lines =
                pipeline()
                    .run(toFrame(input), paramsFrom("--find lines --edges input --line-refine off --max-lines 0 "
                                                    "--line-votes " +
                                                    std::to_string(threshold)))
                    .shapes<Line>();
            QCOMPARE(lines.size(), expected.size());
            for (std::size_t i = 0; i < lines.size(); ++i) {
                QCOMPARE(lines[i].rho, static_cast<double>(expected[i][0]));
                QCOMPARE_LT(std::abs(lines[i].thetaDeg - toDegrees(expected[i][1])), 1e-3);
                QCOMPARE(lines[i].votes, static_cast<int>(expected[i][2]));
            }
        }
    }
};

QTEST_APPLESS_MAIN(ParityTest)
#include "parity_test.moc"
