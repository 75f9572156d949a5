#include "core/error.h"
#include "core/geometry.h"
#include "core/opencl.h"
#include "core/param_table.h"
#include "core/text.h"
#include "core/views.h"
#include "tests/support/pictures.h"
#include "tests/support/scene.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

#include <opencv2/imgproc.hpp>

#include <numeric>
#include <set>

using namespace houghscope;
using namespace houghscope::test;

namespace {

const char* const allShapes = "--find lines,segments,circles ";

std::vector<StageView> everyView()
{
    std::vector<StageView> views{{Stage::Edges, 2, {}},
                                 {voteStage(kindOf(Circle())), 0, 20},
                                 {voteStage(kindOf(Line())), 0, {}, false, true, true, 0.5}};
    for (std::size_t stage = 0; stage < stageNames().size(); ++stage)
        views.push_back({static_cast<Stage>(stage), 0, {}});
    return views;
}

bool haveSameShapes(const Result& a, const Result& b)
{
    return a.shapes<Line>() == b.shapes<Line>() && a.shapes<Segment>() == b.shapes<Segment>() &&
           a.shapes<Circle>() == b.shapes<Circle>() && a.resolved == b.resolved && a.warnings == b.warnings &&
           a.kept == b.kept && a.rejected == b.rejected;
}

/// A value of the parameter that differs from its default.
std::string otherValue(const ParamSpec& spec)
{
    const std::map<std::string_view, std::string> texts{{"find", "circles"},
                                                        {"derive", "crossings"},
                                                        {"angles", "20:100"},
                                                        {"lens", "200,200,100,67:-0.2,0,0,0"},
                                                        {"plane", "9,9=0,0;190,20=9,0;180,120=9,6;20,110=0,6"},
                                                        {"region", "rect:10,10,150,100"},
                                                        {"exclude", "ellipse:40,20,120,90"}};
    if (const auto text = texts.find(spec.key); text != texts.end())
        return text->second;
    if (spec.kind == ParamKind::Choice)
        return std::string(spec.choices.front() == spec.get({}) ? spec.choices.back() : spec.choices.front());
    if (spec.kind == ParamKind::Text)
        return {};
    const ParamRange& range = spec.range;
    return formatNumber(range.min + range.step * std::ceil((range.usualMax - range.min) / range.step / 7));
}

std::string stagesRun(const Result& result)
{
    std::vector<std::string> names(result.stageTimes.size());
    std::ranges::transform(result.stageTimes, names.begin(), &StageTime::stage);
    return joined(names, ", ");
}

} // namespace

class PipelineTest : public QObject {
    Q_OBJECT

private slots:
    static void cachedEqualsFresh_data()
    {
        QTest::addColumn<QString>("key");
        for (const ParamSpec& spec : paramTable()) {
            if (!otherValue(spec).empty())
                QTest::newRow(std::string(spec.key).c_str()) << QString::fromUtf8(spec.key);
        }
    }

    static void cachedEqualsFresh()
    {
        QFETCH(const QString, key);
        const ParamSpec& spec = paramSpec(key.toStdString());
        const Frame frame = toFrame(randomPicture({201, 135}, 1));
        const Params before = paramsFrom(std::string(allShapes) + (key.startsWith("clahe") ? "--equalize clahe" : ""));
        Params after = before;
        spec.set(after, otherValue(spec));
        QVERIFY(after != before);

        Pipeline& cached = pipelineFor(KernelVariant::Cpu);
        const Result first = cached.run(frame, before);
        const Result changed = cached.run(frame, after);
        // Another size makes every stage start afresh.
        static Pipeline fresh(deviceFor(KernelVariant::Cpu));
        fresh.run(toFrame(randomPicture({30, 20}, 2)), before);
        QVERIFY(haveSameShapes(changed, fresh.run(frame, after)));
        for (const StageView& view : everyView())
            QVERIFY(cached.values(view).values == fresh.values(view).values);
        QVERIFY(haveSameShapes(cached.run(frame, before), first));
    }

    static void slidersRerunOnlyTheirStages_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("stages");
        QTest::newRow("votes") << ""
                               << "--line-votes 77"
                               << "";
        QTest::newRow("score") << ""
                               << "--circle-score 0.8"
                               << "";
        QTest::newRow("raw votes") << "--line-refine off "
                                   << "--line-votes 77"
                                   << "line peaks";
        QTest::newRow("theta") << ""
                               << "--theta-step 2"
                               << "line votes, line peaks, line fit, verifier";
        QTest::newRow("gap") << ""
                             << "--segment-gap 3"
                             << "segments, segment joins";
        QTest::newRow("length") << ""
                                << "--segment-length 30"
                                << "";
    }

    static void slidersRerunOnlyTheirStages()
    {
        QFETCH(const QString, from);
        QFETCH(const QString, change);
        Pipeline& pipeline = pipelineFor(KernelVariant::Cpu);
        const Frame frame = toFrame(randomPicture({201, 135}, 1));
        pipeline.setTimingStages(true);
        QVERIFY(stagesRun(pipeline.run(frame, paramsFrom(allShapes + from.toStdString()))).starts_with("upload, gray"));
        const Result result = pipeline.run(frame, paramsFrom(allShapes + (from + change).toStdString()));
        pipeline.setTimingStages(false);
        QTEST(QString::fromStdString(stagesRun(result)), "stages");
    }

    static void automaticValuesHoldWhileTracking_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::newRow("refined") << "--find lines";
        QTest::newRow("raw") << "--find lines --line-refine off";
    }

    static void automaticValuesHoldWhileTracking()
    {
        QFETCH(const QString, flags);
        Params params = paramsFrom(flags.toStdString());
        const auto resolvedAt = [&](int index, double noise) {
            Scene scene({320, 240}, 120, index + 1);
            for (int i = 0; i < 14; ++i)
                scene.stroke(lineThrough({160, 120}, 13.0 * i), 3, 250);
            scene.addNoise(noise);
            Frame frame = toFrame(scene.picture());
            frame.index = index;
            const Params resolved = pipelineFor(KernelVariant::Cpu).run(frame, params).resolved;
            return std::pair(resolved.canny.high, resolved.of<Line>().votes);
        };
        const auto valuesOfStream = [&] {
            std::set<std::pair<Auto<double>, Auto<int>>> values;
            for (int index = 0; index < 12; ++index)
                values.insert(resolvedAt(index, 12));
            return values;
        };
        QVERIFY(valuesOfStream().size() > 1);
        params.track = true;
        const auto held = valuesOfStream();
        QCOMPARE(held.size(), 1U);
        // A real change is followed at once.
        QVERIFY(resolvedAt(12, 24).first > 1.5 * held.begin()->first.value_or(0));
    }

    static void bothShapesScanAVeryWideAccumulator()
    {
        Scene scene({1700, 120}, 40, 1);
        scene.stroke(lineThrough({850, 60}, 135), 12, 200);
        const Frame frame = toFrame(scene.picture());
        const Params params =
            paramsFrom("--find lines --line-refine off --rho-step 0.05 --theta-step 3 --line-votes 40");
        const Result result = pipelineFor(KernelVariant::Cpu).run(frame, params);
        QVERIFY(!result.shapes<Line>().empty());
        QVERIFY(haveSameShapes(result, pipelineFor(KernelVariant::Gpu).run(frame, params)));
    }

    static void bothShapesAgreeOnEveryRun()
    {
        for (const char* flags : {"", "--circle-method classic --circle-score 0.3", "--aperture 5 --polarity dark",
                                  "--line-refine off --rho-step 0.05 --theta-step 7"}) {
            const cv::Mat picture = randomPicture({333, 290}, 3);
            const Params params = paramsFrom(std::string(allShapes) + flags);
            const Result expected = pipelineFor(KernelVariant::Cpu).run(toFrame(picture), params);
            QVERIFY(!expected.shapes<Line>().empty() && !expected.shapes<Segment>().empty() &&
                    !expected.shapes<Circle>().empty());
            for (const KernelVariant variant : {KernelVariant::Gpu, KernelVariant::Cpu, KernelVariant::Gpu})
                QVERIFY2(haveSameShapes(pipelineFor(variant).run(toFrame(picture), params), expected), flags);
        }
    }

    static void bothShapesAgreeOnTheCoarseLevels()
    {
        // Blobs of about 50 pixels give the coarse levels many fits that only just qualify.
        cv::Mat grain(20, 26, CV_8UC1);
        cv::RNG(1).fill(grain, cv::RNG::UNIFORM, 0, 256);
        cv::Mat picture;
        cv::resize(grain, picture, {1040, 800}, 0, 0, cv::INTER_CUBIC);
        const Params params = paramsFrom("--find circles,ellipses,arcs --circle-score 0.3");
        const Result expected = pipelineFor(KernelVariant::Cpu).run(toFrame(picture), params);
        QVERIFY(!expected.rejected.empty());
        QVERIFY(haveSameShapes(pipelineFor(KernelVariant::Gpu).run(toFrame(picture), params), expected));
    }

    static void hysteresisFollowsAnyChain()
    {
        // A faint zigzag through every tile, strong only where it starts.
        cv::Mat picture(300, 200, CV_8UC1, cv::Scalar(100));
        for (int y = 4; y < 290; y += 8) {
            picture(cv::Rect(4, y, 190, 4)) = 110;
            picture(cv::Rect(y % 16 == 4 ? 190 : 4, y, 4, 8)) = 110;
        }
        picture(cv::Rect(4, 4, 4, 4)) = 125;
        cv::Mat expected;
        cv::Canny(picture, expected, 20, 90);
        QVERIFY(cv::countNonZero(expected.rowRange(280, 300)) > 100);
        for (const KernelVariant variant : {KernelVariant::Cpu, KernelVariant::Gpu}) {
            pipelineFor(variant).run(toFrame(picture), paramsFrom("--blur 1 --norm l1 --canny-low 20 --canny-high 90"));
            QCOMPARE(cv::countNonZero(toMat(pipelineFor(variant).dump({Stage::Edges, 0, {}})) != expected), 0);
        }
    }

    static void yuvGivesGrayAndColour()
    {
        const cv::Mat colour = randomPicture({64, 48}, 4);
        cv::Mat planes;
        cv::Mat expected;
        cv::cvtColor(colour, planes, cv::COLOR_BGR2YUV_I420);
        cv::cvtColor(planes, expected, cv::COLOR_YUV2RGBA_I420);
        Frame frame = toFrame(planes);
        frame.size = {64, 48};
        frame.format = PixelFormat::Yuv420;

        Pipeline& pipeline = pipelineFor(KernelVariant::Cpu);
        pipeline.run(frame, {});
        Plane<Rgba> shown = pipeline.render({}, frame.size);
        QCOMPARE_LE(cv::norm(cv::Mat(48, 64, CV_8UC4, shown.values.data()), expected, cv::NORM_INF), 2);
        cv::Mat gray;
        cv::cvtColor(colour, gray, cv::COLOR_BGR2GRAY);
        QCOMPARE_LE(cv::norm(toMat(pipeline.dump({Stage::Gray, 0, {}})), gray, cv::NORM_INF), 1);
    }

    static void aScaledPictureKeepsItsPlace_data()
    {
        QTest::addColumn<int>("source");
        QTest::addColumn<int>("target");
        for (const auto& [source, target] :
             {std::pair{41, 41}, {3024, 3024}, {3024, 1512}, {4000, 1234}, {26, 22}, {63, 117}, {32'767, 32'766}})
            QTest::addRow("%d to %d", source, target) << source << target;
    }

    static void aScaledPictureKeepsItsPlace()
    {
        QFETCH(const int, source);
        QFETCH(const int, target);
        cv::Mat row(1, source, CV_8UC1);
        cv::RNG(1).fill(row, cv::RNG::UNIFORM, 0, 256);
        std::vector<int> expected;
        for (int i = 0; i < target; ++i) {
            const int first = i * source / target;
            const int count = std::max((i + 1) * source / target - first, 1);
            expected.push_back((2 * cvRound(cv::sum(row.colRange(first, first + count))[0]) + count) / (2 * count));
        }
        for (const KernelVariant variant : {KernelVariant::Cpu, KernelVariant::Gpu}) {
            for (const bool isUpright : {false, true}) {
                Pipeline& pipeline = pipelineFor(variant);
                pipeline.run(toFrame(isUpright ? row.reshape(1, source) : row), paramsFrom("--find circles"));
                const Plane<Rgba> shown = pipeline.render({}, isUpright ? Size{1, target} : Size{target, 1});
                QVERIFY(std::ranges::equal(shown.values, expected, {}, &Rgba::red));
            }
        }
    }

    static void imagesGetThePixelsThatTheHostGets_data()
    {
        QTest::addColumn<bool>("isGpuShape");
        QTest::newRow("copied") << false;
        QTest::newRow("written") << true;
    }

    static void imagesGetThePixelsThatTheHostGets()
    {
        QFETCH(const bool, isGpuShape);
        const KernelVariant variant = isGpuShape ? KernelVariant::Gpu : KernelVariant::Cpu;
        const Device& device = deviceFor(variant);
        if (isGpuShape && device.info().platform == "Portable Computing Language" &&
            device.info().driver.starts_with("7."))
            QSKIP("PoCL 7 has no write_imagef");
        Pipeline& pipeline = pipelineFor(variant);
        const cv::Mat picture = randomPicture({93, 70}, 5);
        Params params;
        params.of<Match>().templates = {{"all", StoredPicture(toFrame(picture))}};
        pipeline.run(toFrame(picture), params);
        for (const StageView& view : everyView()) {
            for (const Size size : {pipeline.size(view), Size{31, 17}}) {
                const auto width = static_cast<std::size_t>(size.width);
                const auto height = static_cast<std::size_t>(size.height);
                const cl::Image2D image(device.context(), CL_MEM_WRITE_ONLY, {CL_RGBA, CL_UNORM_INT8}, width, height);
                pipeline.render(view, image);
                std::vector<Rgba> pixels(size.area());
                device.queue().enqueueReadImage(image, CL_TRUE, {0, 0, 0}, {width, height, 1}, 0, 0, pixels.data());
                QVERIFY(pixels == pipeline.render(view, size).values);
                QVERIFY(std::ranges::count(pixels, pixels.front()) < std::ssize(pixels));
            }
        }
    }

    static void supportAndDistributions()
    {
        Scene scene({200, 120}, 40, 1);
        scene.disc({60, 60}, 30, 200);
        scene.halfPlane({-150, 180}, 200);
        Pipeline& pipeline = pipelineFor(KernelVariant::Cpu);
        const Result result = pipeline.run(toFrame(scene.picture()), paramsFrom(allShapes));
        const auto round = pipeline.support(result.shapes<Circle>().at(0));
        QCOMPARE(pipeline.support(result.shapes<Line>().at(0)).size(), 120U);
        QCOMPARE(pipeline.support(result.shapes<Segment>().at(0)).size(), 120U);
        QCOMPARE(round.size() + 120, pipeline.edgePoints().size());
        for (const EdgePoint& point : round)
            QCOMPARE_LT(length(point.position + 30 * point.normal - Point{60, 60}), 1.5);

        const Distributions counts = pipeline.distributions();
        QCOMPARE(std::reduce(counts.gray.counts.begin(), counts.gray.counts.end()), 200 * 120);
        QVERIFY(counts.byKey.at("circle-score").counts.back() > 0 &&
                std::reduce(counts.byKey.at("line-votes").counts.begin(), counts.byKey.at("line-votes").counts.end()) >
                    0);
    }

    static void aRefusedFrameLeavesThePipelineWorking()
    {
        Pipeline& pipeline = pipelineFor(KernelVariant::Cpu);
        const Frame frame = toFrame(randomPicture({120, 80}, 6));
        const Result before = pipeline.run(frame, {});
        const auto edges = pipeline.dump({Stage::Edges, 0, {}}).values;

        Frame huge = frame;
        huge.size = {20'000, 20'000};
        QVERIFY_THROWS_EXCEPTION(LimitError, pipeline.run(huge, {}));
        QVERIFY_THROWS_EXCEPTION(LimitError, pipeline.run(toFrame(randomPicture({900, 700}, 7)),
                                                          paramsFrom("--rho-step 0.05 --theta-step 0.01")));
        QVERIFY_THROWS_EXCEPTION(ParamError, pipeline.run(frame, paramsFrom("--radius-min 9 --radius-max 8")));
        QVERIFY(pipeline.dump({Stage::Edges, 0, {}}).values == edges);
        QVERIFY(haveSameShapes(pipeline.run(frame, {}), before));
    }

    static void votesInSeveralLaunchesAreTheSame()
    {
        cv::Mat picture(1500, 1500, CV_8UC1, cv::Scalar(40));
        cv::line(picture, {100, 1400}, {900, 1300}, 200, 3);
        // 1,800 angles, of which one launch takes 954.
        const Params params = paramsFrom("--find lines --line-refine off --theta-step 0.1 --rho-step 4");
        const auto votesOf = [&](KernelVariant variant) {
            pipelineFor(variant).run(toFrame(picture), params);
            return pipelineFor(variant).values({voteStage(kindOf(Line())), 0, {}}).values;
        };
        const std::vector<float> votes = votesOf(KernelVariant::Gpu);
        QCOMPARE_GT(std::ranges::max(votes), 500);
        QVERIFY(votes == votesOf(KernelVariant::Cpu));
    }

    static void aDamagedKernelCacheIsRebuilt()
    {
        const QTemporaryDir folder;
        DeviceOptions options;
        options.variant = KernelVariant::Gpu;
        options.cacheFolder = folder.path().toStdString();
        const Frame frame = toFrame(randomPicture({120, 80}, 8));
        const auto run = [&] {
            return Pipeline(Device(options)).run(frame, paramsFrom("--find lines --line-refine off"));
        };
        const Result first = run();

        const QFileInfoList files = QDir(folder.path()).entryInfoList(QDir::Files);
        QVERIFY(!files.empty());
        for (const QFileInfo& file : files)
            QVERIFY(QFile::resize(file.filePath(), 100));
        QVERIFY(haveSameShapes(run(), first));
        QCOMPARE_GT(QFileInfo(files.front().filePath()).size(), 100);
        QVERIFY(haveSameShapes(run(), first));
    }
};

QTEST_APPLESS_MAIN(PipelineTest)
#include "pipeline_test.moc"
