#include "app/io/recorder.h"
#include "tests/app/support.h"

#include <QProcess>

#include <random>
#include <ranges>

using namespace houghscope;
using namespace houghscope::test;

namespace {

constexpr int frameCount = 60;

bool ffmpeg(const QString& arguments)
{
    const Outcome outcome = run(FFMPEG_PROGRAM, QProcess::splitCommand("-y -v error -nostdin " + arguments));
    if (outcome.status != 0)
        qWarning("%s", qPrintable(outcome.err));
    return outcome.status == 0;
}

bool encodeDisc(const QString& arguments)
{
    return ffmpeg("-loop 1 -r 25 -i disc.png -frames:v 5 " + arguments);
}

/// Every frame differs from the others.
bool encodePattern(const QString& arguments)
{
    return ffmpeg(QString("-f lavfi -i testsrc2=s=96x64:r=25 -frames:v %1 ").arg(frameCount) + arguments);
}

bool samePixels(const Frame& a, const Frame& b)
{
    return a.size == b.size && std::equal(a.pixels.get(), a.pixels.get() + byteCount(a.size, a.format), b.pixels.get());
}

void addContainers()
{
    QTest::addColumn<QString>("flags");
    const QString h264 = "-c:v libx264 -g 12 -bf 2";
    QTest::newRow("b-frames.mp4") << h264 + " -movflags +faststart";
    QTest::newRow("fragments.mp4") << h264 + " -movflags frag_keyframe+empty_moov";
    QTest::newRow("open-gop.mkv") << h264 + " -x264-params open-gop=1";
    QTest::newRow("variable.mkv") << h264 + " -vf setpts=N*N/4+N -fps_mode vfr";
    QTest::newRow("stream.ts") << h264;
    QTest::newRow("flash.flv") << h264;
    QTest::newRow("vp8.webm") << "-c:v libvpx -g 12";
    QTest::newRow("b-frames.avi") << "-c:v mpeg4 -g 12 -bf 2";
    QTest::newRow("mjpeg.avi") << "-c:v mjpeg";
    QTest::newRow("raw.y4m") << "";
    QTest::newRow("animation.gif") << "";
    QTest::newRow("animation.png") << "-f apng";
}

} // namespace

class VideoTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    static void initTestCase() { QVERIFY(discPicture().save("disc.png")); }

    static void readsEachKind_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<PixelFormat>("format");
        QTest::addColumn<int>("discLevel");
        const int limited = 16 + 220 * 219 / 255;
        QTest::newRow("plain.mp4") << "-pix_fmt yuv420p" << PixelFormat::Yuv420 << limited;
        QTest::newRow("ten-bit.mkv") << "-c:v ffv1 -pix_fmt yuv422p10le" << PixelFormat::Yuv420 << limited;
        QTest::newRow("full-range.avi") << "-c:v mjpeg -pix_fmt yuvj422p" << PixelFormat::Yuv420 << 220;
        QTest::newRow("tagged-full-range.mkv")
            << "-c:v ffv1 -vf scale=out_range=pc -pix_fmt yuv444p -color_range pc" << PixelFormat::Yuv420 << 220;
        QTest::newRow("run.mjpeg") << "" << PixelFormat::Yuv420 << 220;
        QTest::newRow("gray.mkv") << "-c:v ffv1 -pix_fmt gray" << PixelFormat::Gray << 220;
        QTest::newRow("twelve-bit.mkv") << "-c:v ffv1 -pix_fmt gray12le" << PixelFormat::Gray << 220;
        QTest::newRow("sixteen-bit.mkv") << "-c:v ffv1 -pix_fmt gray16le" << PixelFormat::Gray << 220;
        QTest::newRow("rgb.mov") << "-c:v png -pix_fmt rgb24" << PixelFormat::Bgrx << 220;
        QTest::newRow("wide-pixels.mp4") << "-vf scale=120:120 -pix_fmt yuv420p" << PixelFormat::Yuv420 << limited;
    }

    static void readsEachKind()
    {
        QFETCH(QString, flags);
        QFETCH(PixelFormat, format);
        QFETCH(int, discLevel);
        QVERIFY(encodeDisc(flags + " " + QTest::currentDataTag()));
        const Reading reading = readFrames(QTest::currentDataTag());
        QCOMPARE(reading.error, "");
        QCOMPARE(reading.frames.size(), 5);
        const Frame& frame = reading.frames.back();
        QCOMPARE(frame.size, (Size{160, 120}));
        QCOMPARE(frame.format, format);
        QCOMPARE(frame.index, 4);
        QCOMPARE(frame.timeSeconds, 0.16);
        QVERIFY(format != PixelFormat::Yuv420 || frame.yuv.fullRange == (discLevel == 220));
        QVERIFY(std::abs(level(frame, 50, 40) - discLevel) <= 3);
        QVERIFY(distance(brightCentre(frame), discCentre) < 0.3);
    }

    /// FFmpeg's own program shows which way is up.
    static void turnsUpright()
    {
        QVERIFY(encodePattern("flat.mp4"));
        const QByteArray flat = readAll("flat.mp4");
        const qsizetype matrix = flat.indexOf("tkhd") + 44;
        for (const char* turn :
             {"00000000 00010000 00000000 ffff0000 00000000", "ffff0000 00000000 00000000 00000000 ffff0000",
              "00000000 ffff0000 00000000 00010000 00000000", "ffff0000 00000000 00000000 00000000 00010000"}) {
            writeAll("turned.mp4", QByteArray(flat).replace(matrix, 20, QByteArray::fromHex(turn)));
            QVERIFY(ffmpeg("-i turned.mp4 -frames:v 1 upright.y4m"));
            const Frame frame = readFrames("turned.mp4").frames.at(0);
            QVERIFY(samePixels(frame, readFrames("upright.y4m").frames.at(0)));
            QVERIFY(!samePixels(frame, readFrames("flat.mp4").frames.at(0)));
        }
    }

    static void followsARotationInTheStreamItself()
    {
        QVERIFY(encodePattern("-g 12 flat.mp4"));
        QVERIFY(ffmpeg("-i flat.mp4 -c copy -bsf:v h264_metadata=display_orientation=insert:rotate=90 sei.mkv"));
        QVERIFY(ffmpeg("-i flat.mp4 -vf transpose=cclock upright.y4m"));
        const Reading upright = readFrames("upright.y4m");
        const Reading reading = readFrames("sei.mkv");
        QVERIFY(std::ranges::equal(reading.frames, upright.frames, samePixels));
        for (const int index : {1, 30}) {
            const auto source = openFile("sei.mkv");
            source->seek(index);
            QVERIFY(samePixels(source->next().value_or(Frame{}), upright.frames.at(index)));
        }
    }

    static void measuresOneFieldOfInterlacedVideo_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::newRow("top.mp4") << "tff -flags +ildct+ilme -crf 12 -pix_fmt yuv420p";
        QTest::newRow("bottom.mpg") << "bff -flags +ildct+ilme -c:v mpeg2video -q:v 2 -top 0";
        QTest::newRow("raw.y4m") << "tff -pix_fmt yuv422p";
        QTest::newRow("deep.mkv") << "bff -c:v ffv1 -pix_fmt gray16le";
    }

    static void measuresOneFieldOfInterlacedVideo()
    {
        QFETCH(QString, flags);
        // The disc moves 6 px from one field to the next.
        QVERIFY(ffmpeg("-f lavfi -i color=s=320x240:r=50:d=0.16 -vf format=gray,"
                       "geq='40+180*clip(60.5-hypot(X-100-6*N,Y-120),0,1)',interlace=lowpass=0:scan=" +
                       flags + " " + QTest::currentDataTag()));
        const QList<QJsonObject> frames = test::houghscope({"detect", QTest::currentDataTag()}).frames();
        QCOMPARE(frames.size(), 4);
        for (const QJsonObject& frame : frames) {
            const QJsonValue circle = frame["circles"][0];
            QVERIFY(std::abs(circle["r"].toDouble() - 60) < 0.15);
            QVERIFY(distance({circle["x"].toDouble(), circle["y"].toDouble()},
                             {100 + 12 * frame["frame"].toDouble(), 120}) < 0.15);
        }
    }

    static void keepsWhatIsStillInInterlacedVideo()
    {
        // Rules of one pixel in either field, and a disc that moves beside them.
        const QString scene = "-f lavfi -i color=s=160x120:r=50:d=0.8 -vf format=gray,"
                              "geq='if(eq(Y,10)+eq(Y,21),200,40+180*lte(hypot(X-40-2*N,Y-70),25))',";
        QVERIFY(ffmpeg(scene + "interlace=lowpass=0,format=yuv420p -flags +ildct+ilme -crf 4 -g 6 ruled.mp4"));
        const Reading reading = readFrames("ruled.mp4");
        QCOMPARE(reading.frames.size(), 20);
        const auto source = openFile("ruled.mp4");
        for (const Frame& frame : reading.frames | std::views::reverse) {
            QVERIFY(level(frame, 80, 10) > 170 && level(frame, 80, 21) > 170 && level(frame, 80, 11) < 70);
            source->seek(frame.index);
            QVERIFY(samePixels(source->next().value_or(Frame{}), frame));
        }
    }

    static void leavesOutAShortJpeg()
    {
        QVERIFY(encodeDisc("-pix_fmt yuvj420p whole.mjpeg"));
        const QByteArray whole = readAll("whole.mjpeg");
        const QByteArray jpeg = whole.left(whole.size() / 5);
        const QByteArray cut = jpeg.chopped(jpeg.size() / 3);
        for (const QByteArray& bad : {cut, QByteArray(cut + "\xff\xd9")}) {
            writeAll("short.mjpeg", jpeg + bad + jpeg);
            const Reading reading = readFrames("short.mjpeg");
            VERIFY_CONTAINS(reading.error, "damaged");
            QCOMPARE(reading.frames.size(), 2);
            QCOMPARE(reading.frames[1].index, 2);
        }
    }

    static void beginsAtAKeyFrameWhenJoinedMidway_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::newRow("h264") << "-c:v libx264";
        QTest::newRow("h265") << "-c:v libx265 -x265-params log-level=none";
        QTest::newRow("mpeg4") << "-c:v mpeg4";
    }

    static void beginsAtAKeyFrameWhenJoinedMidway()
    {
        QFETCH(QString, flags);
        QVERIFY(encodePattern(flags + " -g 12 -bf 0 gops.mkv"));
        QVERIFY(ffmpeg("-i gops.mkv -c copy -copyinkf -bsf:v noise=drop=lt(n\\,5) joined.mkv"));
        const Reading joined = readFrames("joined.mkv");
        const Reading whole = readFrames("gops.mkv");
        QCOMPARE(joined.error, "");
        QVERIFY(std::ranges::equal(joined.frames, whole.frames | std::views::drop(12), samePixels));
    }

    static void stretchesDeepVideoSteadily()
    {
        for (const QString format : {"gray10le", "gray12le", "gray16le", "gbrp12le"}) {
            // From a first frame with nothing in it, the disc brightens by 20 a frame.
            const QString value = "'300+20*N*lte(hypot(X-50,Y-40),25)'";
            const QString planes = format.startsWith("gray") ? value : "r=" + value + ":g=" + value + ":b=" + value;
            QVERIFY(ffmpeg("-f lavfi -i color=s=160x120:d=0.24 -vf format=" + format + ",geq=" + planes +
                           " -c:v ffv1 dim.mkv"));
            const Reading reading = readFrames("dim.mkv");
            QCOMPARE(reading.error, "");
            QCOMPARE(reading.frames.size(), 6);
            for (const Frame& frame : reading.frames)
                QCOMPARE(level(frame, 50, 40), 51 * frame.index);
        }
    }

    static void refusesAvif()
    {
        QVERIFY(ffmpeg("-i disc.png -cpu-used 8 disc.avif"));
        VERIFY_CONTAINS(readFrames("disc.avif").error, "AVIF pictures are not read");
    }

    static void seeksExactly_data()
    {
        addContainers();
        QTest::newRow("bare.h264") << "-g 12";
        QTest::newRow("program.mpg") << "-g 12 -bf 2";
    }

    static void seeksExactly()
    {
        QFETCH(QString, flags);
        QVERIFY(encodePattern(flags + " " + QTest::currentDataTag()));
        const Reading reading = readFrames(QTest::currentDataTag());
        QCOMPARE(reading.error, "");
        QCOMPARE(reading.frames.size(), frameCount);

        const auto source = openFile(QTest::currentDataTag());
        QCOMPARE(source->info().frameCount, frameCount);
        std::vector<int> order(frameCount);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::shuffle(order, std::mt19937(1));
        for (const int index : order) {
            source->seek(index);
            for (int i = index; i < std::min(index + 2, frameCount); ++i) {
                const Frame frame = source->next().value_or(Frame{});
                QCOMPARE(frame.index, i);
                QCOMPARE(frame.timeSeconds, reading.frames[i].timeSeconds);
                QVERIFY(samePixels(frame, reading.frames[i]));
            }
        }
        source->seek(frameCount);
        QVERIFY(!source->next());
        source->seek(0);
        QVERIFY(source->next());
    }

    static void givesTheFramesBeforeACut_data() { addContainers(); }

    static void givesTheFramesBeforeACut()
    {
        QFETCH(QString, flags);
        const QString name = QTest::currentDataTag();
        QVERIFY(encodePattern(flags + " " + name));
        const QByteArray whole = readAll(name);
        for (const int percent : {45, 70, 93}) {
            writeAll(name, whole.left(whole.size() * percent / 100 | 1));
            const Reading reading = readFrames(name);
            VERIFY_CONTAINS(reading.error, "cut short");
            QVERIFY(reading.frames.size() > 10);
        }
    }

    static void takesLongerSoundAndTrimsForWhole()
    {
        QVERIFY(encodePattern("-g 12 whole.mp4"));
        QVERIFY(ffmpeg("-i whole.mp4 -f lavfi -i sine=d=5 -c:v copy -c:a flac sound.mkv"));
        QCOMPARE(readFrames("sound.mkv").error, "");

        QVERIFY(ffmpeg("-ss 0.6 -i whole.mp4 -c copy trimmed.mp4"));
        const Reading trimmed = readFrames("trimmed.mp4");
        QCOMPARE(trimmed.error, "");
        QCOMPARE(trimmed.frames.size(), frameCount - 15);
        const auto source = openFile("trimmed.mp4");
        QCOMPARE(source->info().frameCount, frameCount - 15);
        source->seek(3);
        QVERIFY(samePixels(source->next().value_or(Frame{}), readFrames("whole.mp4").frames.at(18)));
    }

    static void followsAChangeOfSize()
    {
        QVERIFY(encodeDisc("-c:v libx264 -pix_fmt yuv420p large.ts"));
        QVERIFY(encodeDisc("-c:v libx264 -pix_fmt yuv420p -s 80x60 small.ts"));
        writeAll("both.ts", readAll("large.ts") + readAll("small.ts"));
        const Reading reading = readFrames("both.ts");
        QCOMPARE(reading.error, "");
        QCOMPARE(reading.frames.size(), 10);
        QCOMPARE(reading.frames[4].size, (Size{160, 120}));
        QCOMPARE(reading.frames[5].size, (Size{80, 60}));
    }

    static void refusesFramesOverTheLimit()
    {
        writeAll("vast.y4m", "YUV4MPEG2 W13000 H12000 F25:1 Cmono\nFRAME\nonly the header is read");
        VERIFY_CONTAINS(readFrames("vast.y4m").error, "vast.y4m: a picture of 13000 x 12000 is over the limit");
    }

    static void takesANameOnlyForALocalFile()
    {
        QVERIFY(encodeDisc("-pix_fmt yuv420p part.ts"));
        for (const char* name : {"concat:a|b.ts", "take %d: 円.TS", "really a video.png"}) {
            writeAll(name, readAll("part.ts"));
            QCOMPARE(readFrames(name).frames.size(), 5);
        }
        VERIFY_CONTAINS(readFrames("file:part.ts").error, "no such file");
        VERIFY_CONTAINS(readFrames("concat:part.ts|part.ts").error, "no such file");

        writeAll("list.mp4", "ffconcat version 1.0\nfile part.ts\n");
        writeAll("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\npart.ts\n#EXT-X-ENDLIST\n");
        VERIFY_CONTAINS(readFrames("list.mp4").error, "playlist");
        VERIFY_CONTAINS(readFrames("list.m3u8").error, "playlist");
    }

    static void recordsOddAndChangingSizes()
    {
        for (const char* name : {"out: %d.mp4", "out.MOV", "out.mkv"}) {
            writeAll(name, "old");
            {
                Recorder recorder(name, 10);
                recorder.write(discPicture().copy(0, 0, 159, 119), 7);
                recorder.write(discPicture().copy(0, 0, 159, 119), 7.5);
                recorder.write(discPicture().copy(0, 0, 159, 119).scaled(318, 238), 0);
                QCOMPARE(readAll(name), "old");
            }
            const Reading reading = readFrames(name);
            QCOMPARE(reading.error, "");
            QCOMPARE(reading.frames.size(), 3);
            QCOMPARE(reading.frames[1].timeSeconds, 0.5);
            QCOMPARE(reading.frames[2].timeSeconds, 0.6);
            for (const Frame& frame : reading.frames)
                QVERIFY(distance(brightCentre(frame), discCentre) < 0.5);
        }
    }

    static void anOverlayReplacesOnlyAnEarlierOverlay()
    {
        for (const QString name : {"held.mp4", "held.mov", "held.mkv"}) {
            const QStringList line{"detect", "disc.png", "--overlay", name};
            QVERIFY(encodeDisc("-pix_fmt yuv420p " + name));
            QCOMPARE(test::houghscope(line).status, 2);
            QCOMPARE(readFrames(name).frames.size(), 5);

            // With the encoder's settings that Houghscope uses.
            QVERIFY(encodeDisc("-pix_fmt yuv420p -preset veryfast -crf 18 -bf 0 " + name));
            QCOMPARE(test::houghscope(line).status, 2);
            QCOMPARE(test::houghscope(line + QStringList{"--overwrite"}).status, 0);
            QCOMPARE(test::houghscope(line).status, 0);
            QCOMPARE(readFrames(name).frames.size(), 1);
        }
    }

    static void ctrlCOnARerunKeepsTheCompleteVideo()
    {
        const QStringList line{"detect", "--overlay", "all.mp4", "disc.png"};
        QCOMPARE(test::houghscope(line).status, 0);
        const QByteArray complete = readAll("all.mp4");
        const Outcome outcome = interruptHoughscope(line + QStringList(20'000, "disc.png"));
        VERIFY_CONTAINS(outcome.err, "all.mp4 is left as it was");
        QCOMPARE(readAll("all.mp4"), complete);
        QCOMPARE(std::ssize(readFrames("all.partial.mp4").frames), outcome.frames().size());
    }

    static void detectAnnotatesEveryFrame()
    {
        QVERIFY(encodeDisc("-pix_fmt yuv420p in.mp4"));
        const Outcome outcome =
            test::houghscope({"detect", "in.mp4", "--track", "--frames", "4", "--overlay", "out.mp4"});
        QCOMPARE(outcome.err, "");
        QCOMPARE(outcome.frames().size(), 4);
        QCOMPARE(outcome.frames().last()["circles"][0]["id"].toInt(),
                 outcome.frames().first()["circles"][0]["id"].toInt(-1));
        QCOMPARE(readFrames("out.mp4").frames.size(), 4);
    }
};

QTEST_GUILESS_MAIN(VideoTest)
#include "video_test.moc"
