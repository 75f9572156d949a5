#include "core/levels.h"
#include "tests/app/support.h"

#include <QFloat16>
#include <QJsonArray>

#include <tiffio.h>

#include <cmath>

using namespace houghscope;
using namespace houghscope::test;

namespace {

/// How to store discPicture(), whose levels 40 and 220 become `ground` and `disc`.
struct Page {
    int bits = 16;
    int format = SAMPLEFORMAT_UINT;
    double ground = 1000;
    double disc = 1180;
    int samples = 1;
    bool isPlanar = false;
    bool isTiled = false;
    std::function<void(TIFF*)> addFields = nullptr;

    /// The channels differ, so that a mix-up shows.
    double at(const QImage& picture, int x, int y, int channel) const
    {
        const int level = picture.valid(x, y) ? picture.constScanLine(y)[x] : 0;
        const double value = ground + (disc - ground) * (channel == 2 ? 220 - level : level - 40) / 180;
        return format == SAMPLEFORMAT_IEEEFP ? value : std::round(value);
    }
};

template <typename Value>
QByteArray bytesOf(Value value)
{
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

QByteArray packRow(const Page& page, const std::vector<double>& values)
{
    QByteArray row;
    qsizetype bit = 0;
    for (const double value : values) {
        if (page.format == SAMPLEFORMAT_IEEEFP) {
            const auto single = static_cast<float>(value);
            row += page.bits == 64 ? bytesOf(value) : QByteArray();
            row += page.bits == 32 ? bytesOf(single) : QByteArray();
            row += page.bits == 16 ? bytesOf(qfloat16(single)) : QByteArray();
        } else if (page.bits % 8 == 0) {
            row += bytesOf(std::llround(value)).left(page.bits / 8);
        } else {
            for (int place = page.bits - 1; place >= 0; --place, ++bit) {
                row.append(bit % 8 == 0 ? 1 : 0, '\0');
                row.back() = static_cast<char>(row.back() | (std::llround(value) >> place & 1) << (7 - bit % 8));
            }
        }
    }
    return row;
}

QByteArray packBlock(const Page& page, const QImage& picture, QRect block, int plane)
{
    QByteArray bytes;
    for (int y = block.top(); y <= block.bottom(); ++y) {
        std::vector<double> values;
        for (int x = block.left(); x <= block.right(); ++x) {
            for (int channel = 0; channel < (page.isPlanar ? 1 : page.samples); ++channel)
                values.push_back(page.at(picture, x, y, plane + channel));
        }
        bytes += packRow(page, values);
    }
    return bytes;
}

void writePage(TIFF* file, const Page& page, const QImage& picture)
{
    constexpr int side = 48; // Divides neither the width nor the height.
    for (const auto& [tag, value] : std::initializer_list<std::pair<std::uint32_t, int>>{
             {TIFFTAG_IMAGEWIDTH, picture.width()},
             {TIFFTAG_IMAGELENGTH, picture.height()},
             {TIFFTAG_BITSPERSAMPLE, page.bits},
             {TIFFTAG_SAMPLEFORMAT, page.format},
             {TIFFTAG_SAMPLESPERPIXEL, page.samples},
             {TIFFTAG_PHOTOMETRIC, page.samples < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB},
             {TIFFTAG_PLANARCONFIG, page.isPlanar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
             {page.isTiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, side}})
        TIFFSetField(file, tag, value);
    if (page.isTiled)
        TIFFSetField(file, TIFFTAG_TILEWIDTH, side);
    if (page.addFields)
        page.addFields(file);

    const int width = page.isTiled ? side : picture.width();
    const int planes = page.isPlanar ? page.samples : 1;
    const auto write = page.isTiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip;
    std::uint32_t index = 0;
    for (int plane = 0; plane < planes; ++plane) {
        for (int top = 0; top < picture.height(); top += side) {
            for (int left = 0; left < picture.width(); left += width) {
                const int height = page.isTiled ? side : std::min(side, picture.height() - top);
                QByteArray bytes = packBlock(page, picture, {left, top, width, height}, plane);
                write(file, index++, bytes.data(), bytes.size());
            }
        }
    }
    TIFFWriteDirectory(file);
}

/// `mode` is libtiff's: b for the high byte first, 8 for BigTIFF.
void writeTiff(const char* path, const std::vector<Page>& pages, const char* mode = "w",
               const QImage& picture = discPicture())
{
    TIFF* file = TIFFOpen(path, mode);
    for (const Page& page : pages)
        writePage(file, page, picture);
    TIFFClose(file);
}

Page pageWith(std::uint32_t tag, int value, Page page = {})
{
    page.addFields = [=](TIFF* file) { TIFFSetField(file, tag, value); };
    return page;
}

Frame onlyFrame(const Page& page)
{
    writeTiff("page.tif", {page});
    return readFrames("page.tif").frames.at(0);
}

const Page eightBits{8, SAMPLEFORMAT_UINT, 40, 220};

qint64 bytesReadSoFar()
{
    return readAll("/proc/self/io").split('\n').first().split(' ').last().toLongLong();
}

} // namespace

class TiffTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    static void readsEverySampleInEveryLayout_data()
    {
        QTest::addColumn<Page>("page");
        QTest::newRow("10 bits") << Page{10, SAMPLEFORMAT_UINT, 300, 480};
        QTest::newRow("12 bits") << Page{12, SAMPLEFORMAT_UINT, 2000, 2180};
        QTest::newRow("16 bits") << Page{};
        QTest::newRow("24 bits") << Page{24, SAMPLEFORMAT_UINT, 70'000, 70'180};
        QTest::newRow("32 bits") << Page{32, SAMPLEFORMAT_UINT, 100'000, 280'000};
        QTest::newRow("signed 8") << Page{8, SAMPLEFORMAT_INT, -45, 45};
        QTest::newRow("signed 16") << Page{16, SAMPLEFORMAT_INT, -1000, 800};
        QTest::newRow("signed 32") << Page{32, SAMPLEFORMAT_INT, -90'000, 90'000};
        QTest::newRow("signed 64") << Page{64, SAMPLEFORMAT_INT, -90, 90};
        QTest::newRow("half") << Page{16, SAMPLEFORMAT_IEEEFP, 8, 188};
        QTest::newRow("float") << Page{32, SAMPLEFORMAT_IEEEFP, 40, 220};
        QTest::newRow("double") << Page{64, SAMPLEFORMAT_IEEEFP, -1e-6, 3e-6};
    }

    static void readsEverySampleInEveryLayout()
    {
        QFETCH(Page, page);
        const QImage picture = discPicture();
        for (int layout = 0; layout < 8; ++layout) {
            page.samples = layout & 1 ? 3 : 1;
            page.isPlanar = layout & 2;
            page.isTiled = layout & 4;
            writeTiff("deep.tif", {page}, std::array{"w", "wb", "w8"}.at(layout % 3));
            const Frame frame = readFrames("deep.tif").frames.at(0);
            const float* sample = frame.deep->samples.get();
            int wrong = 0;
            for (int pixel = 0; pixel < 160 * 120; ++pixel) {
                for (int channel = 0; channel < page.samples; ++channel)
                    wrong += *sample++ != static_cast<float>(page.at(picture, pixel % 160, pixel / 160, channel));
            }
            QCOMPARE(wrong, 0);
            QCOMPARE((QList{level(frame, 0, 0), level(frame, 50, 40)}), (QList{0, 255}));
        }
    }

    static void keepsEightBitsAsTheyAre()
    {
        QCOMPARE(pixelsOf(onlyFrame(eightBits)), pixelsOf(openImage(discPicture(), "")->next().value_or(Frame{})));
        QCOMPARE(level(onlyFrame({1, SAMPLEFORMAT_UINT, 0, 1}), 50, 40), 255);
        QCOMPARE(level(onlyFrame({4, SAMPLEFORMAT_UINT, 0, 5}), 50, 40), 85);
        const Frame colour = onlyFrame({8, SAMPLEFORMAT_UINT, 40, 220, 3, true, true});
        QCOMPARE(pixelsOf(colour).left(3).toHex(), "dc2828");
    }

    static void showsWhiteIsZeroAsAViewerDoes()
    {
        QCOMPARE(level(onlyFrame(pageWith(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE, eightBits)), 50, 40), 35);
        QCOMPARE(level(onlyFrame(pageWith(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE)), 50, 40), 0);
    }

    static void laysAlphaOverWhite()
    {
        for (Page page : {Page{8, SAMPLEFORMAT_UINT, 51, 255, 2}, Page{16, SAMPLEFORMAT_UINT, 0, 65'535, 2}}) {
            page.addFields = [](TIFF* file) {
                const std::uint16_t meaning = EXTRASAMPLE_UNASSALPHA;
                TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, &meaning);
            };
            const Frame frame = onlyFrame(page);
            QCOMPARE(level(frame, 0, 0), page.bits == 8 ? 214 : 255);
            QCOMPARE(level(frame, 50, 40), 255);
        }
    }

    static void takesAFalseAlphaForAChannel()
    {
        for (Page page : {Page{16, SAMPLEFORMAT_UINT, 0, 1600, 4}, Page{8, SAMPLEFORMAT_UINT, 0, 255, 4, true}}) {
            page.addFields = [](TIFF* file) {
                const std::uint16_t meaning = EXTRASAMPLE_UNASSALPHA;
                TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, &meaning);
            };
            const Frame frame = onlyFrame(page);
            QCOMPARE((QList{level(frame, 0, 0), level(frame, 50, 40)}), (QList{0, 255}));
        }
    }

    static void givesAFrameForEachBand()
    {
        for (const bool isPlanar : {false, true}) {
            const Page bands{8, SAMPLEFORMAT_UINT, 40, 220, 3, isPlanar};
            writeTiff("bands.tif", {pageWith(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK, bands)});
            QList<int> discs;
            for (const Frame& frame : readFrames("bands.tif").frames)
                discs << level(frame, 50, 40);
            QCOMPARE(discs, (QList{220, 220, 40}));
        }
    }

    static void aDimChannelHasItsOwnLevels()
    {
        writeTiff("channels.tif", {{16, SAMPLEFORMAT_UINT, 30'000, 18'000}, {16, SAMPLEFORMAT_UINT, 100, 250}});
        QCOMPARE(readFrames("channels.tif").frames.at(1).deep->applied, (Levels{100, 250}));
    }

    static void leavesOutWhatIsTaggedAsNoData()
    {
        Page page{32, SAMPLEFORMAT_IEEEFP, 40, 220};
        page.addFields = [](TIFF* file) {
            static std::string name = "GDALNoDataValue";
            static const TIFFFieldInfo tag{TIFFTAG_GDAL_NODATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name.data()};
            TIFFMergeFieldInfo(file, &tag, 1);
            TIFFSetField(file, TIFFTAG_GDAL_NODATA, "40");
        };
        QVERIFY(std::isnan(*onlyFrame(page).deep->samples));
    }

    static void passesOverASlidesLevels()
    {
        for (const bool isTiled : {false, true}) {
            TIFF* file = TIFFOpen("slide.tif", "w");
            writePage(file, {8, SAMPLEFORMAT_UINT, 40, 220, 1, false, isTiled}, discPicture());
            writePage(file, eightBits, discPicture().copy(0, 0, 80, 60));
            writePage(file, eightBits, discPicture().copy(0, 0, 40, 30));
            TIFFClose(file);
            QCOMPARE(readFrames("slide.tif").frames.size(), isTiled ? 1 : 3);
        }
    }

    static void turnsUpright()
    {
        const auto [x, y] = discCentre;
        const std::array<Point, 8> centres{{{x, y},
                                            {159 - x, y},
                                            {159 - x, 119 - y},
                                            {x, 119 - y},
                                            {y, x},
                                            {119 - y, x},
                                            {119 - y, 159 - x},
                                            {y, 159 - x}}};
        for (int code = 1; code <= 8; ++code) {
            for (const Page& page : {eightBits, Page{16, SAMPLEFORMAT_UINT, 0, 900, 3}})
                QVERIFY(distance(brightCentre(onlyFrame(pageWith(TIFFTAG_ORIENTATION, code, page))),
                                 centres.at(code - 1)) < 0.2);
        }
    }

    static void keepsTheLevelsSteadyThroughAStack()
    {
        std::vector<Page> pages(40, {16, SAMPLEFORMAT_UINT, 1000, 1200});
        pages.front().disc = 1000;
        pages.back().disc = 2000;
        pages[1].disc = 5000; // Between those surveyed.
        writeTiff("stack.tif", pages);
        const std::vector<Frame> frames = readFrames("stack.tif").frames;
        QCOMPARE(frames.size(), 40);
        QCOMPARE(level(frames[0], 50, 40), 0);
        QCOMPARE(frames[1].deep->applied, (Levels{1000, 5000}));
        for (int page = 2; page < 39; ++page)
            QCOMPARE(level(frames[page], 50, 40), 51);
        QCOMPARE(level(frames[39], 50, 40), 255);
    }

    static void readsEachPageOfALongStackAFewTimesAtMost()
    {
        writeTiff("long.tif", std::vector<Page>(2000), "w", discPicture().copy(20, 36, 8, 8));
        const qint64 before = bytesReadSoFar();
        QCOMPARE(readFrames("long.tif").frames.size(), 2000);
        QVERIFY(bytesReadSoFar() - before < 4 * QFileInfo("long.tif").size());
    }

    static void passesOverThumbnails()
    {
        const Page thumbnail = pageWith(TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE, eightBits);
        writeTiff("scan.tif", {{}, thumbnail, {}, thumbnail});
        QCOMPARE(readFrames("scan.tif").frames.size(), 2);
        writeTiff("raw.tif", {thumbnail});
        VERIFY_CONTAINS(readFrames("raw.tif").error, "raw.tif: only a preview");
    }

    static void namesWhatItCannotRead()
    {
        writeTiff("odd.tif", {{32, SAMPLEFORMAT_COMPLEXINT}});
        VERIFY_CONTAINS(readFrames("odd.tif").error, "odd.tif: a TIFF with complex");
        writeTiff("odd.tif", {pageWith(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_SEPARATED, {16, SAMPLEFORMAT_UINT, 0, 9, 4})});
        VERIFY_CONTAINS(readFrames("odd.tif").error, "of this colour model and depth");
        Page first;
        first.addFields = [](TIFF* file) { TIFFSetField(file, TIFFTAG_IMAGEDESCRIPTION, "ImageJ=1.54\nimages=9\n"); };
        writeTiff("odd.tif", {first});
        VERIFY_CONTAINS(readFrames("odd.tif").error, "only 1 of its 9 pages");
    }

    static void keepsLibtiffOffStandardError()
    {
        writeTiff("private.tif", {pageWith(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG)});
        writeAll("private.tif",
                 readAll("private.tif")
                     .replace(QByteArray::fromHex("1c01030001000000"), QByteArray::fromHex("e8fd030001000000")));
        const Outcome outcome = test::houghscope({"detect", "private.tif"});
        QCOMPARE(outcome.err, "");
        QVERIFY(std::abs(std::as_const(outcome.frames().first())["circles"][0]["r"].toDouble() - discRadius) < 0.1);
        writeAll("cut.tif", readAll("private.tif").left(900));
        QCOMPARE(test::houghscope({"detect", "cut.tif"}).err,
                 "houghscope: cut.tif: the TIFF file is damaged or cut short; copy it again\n");
    }

    static void offersTheRecordedPixelSize_data()
    {
        QTest::addColumn<QByteArray>("description");
        QTest::addColumn<int>("unit");
        QTest::addColumn<double>("resolution");
        QTest::addColumn<QString>("offer");
        const auto row = [](const char* name, const char* description, int unit, double resolution, const char* offer) {
            QTest::newRow(name) << QByteArray(description) << unit << resolution << offer;
        };
        row("ImageJ", "ImageJ=1.54\nunit=micron\n", RESUNIT_NONE, 1 / 0.65, "0.65 --unit µm");
        row("ImageJ, escaped", "ImageJ=1.54\nunit=\\u00B5m\n", RESUNIT_NONE, 4, "0.25 --unit µm");
        row("ImageJ, X-ray", "ImageJ=1.54\nunit=mm\n", RESUNIT_NONE, 5, "0.2 --unit mm");
        row("ImageJ, no scale", "ImageJ=1.54\n", RESUNIT_NONE, 1, "");
        row("OME", R"(<OME><Pixels PhysicalSizeX="0.108" PhysicalSizeY="0.108"/></OME>)", RESUNIT_INCH, 72,
            "0.108 --unit µm");
        row("OME, nm", R"(<Pixels PhysicalSizeXUnit="nm" PhysicalSizeX="65" PhysicalSizeY="65"/>)", RESUNIT_INCH, 72,
            "65 --unit nm");
        row("OME, oblong", R"(<Pixels PhysicalSizeX="1" PhysicalSizeY="2"/>)", RESUNIT_INCH, 72, "");
        row("Aperio", "Aperio Image Library\n|AppMag = 20|MPP = 0.499|", RESUNIT_INCH, 72, "0.499 --unit µm");
        row("centimetres", "", RESUNIT_CENTIMETER, 20'000, "0.5 --unit µm");
        row("for printing", "", RESUNIT_INCH, 300, "");
    }

    static void offersTheRecordedPixelSize()
    {
        QFETCH(QByteArray, description);
        QFETCH(int, unit);
        QFETCH(double, resolution);
        QFETCH(QString, offer);
        Page page;
        page.addFields = [&](TIFF* file) {
            TIFFSetField(file, TIFFTAG_IMAGEDESCRIPTION, description.constData());
            TIFFSetField(file, TIFFTAG_RESOLUTIONUNIT, unit);
            TIFFSetField(file, TIFFTAG_XRESOLUTION, resolution);
            TIFFSetField(file, TIFFTAG_YRESOLUTION, resolution);
        };
        writeTiff("cells.tif", {page});
        QCOMPARE(test::houghscope({"detect", "cells.tif", "cells.tif"}).err,
                 offer.isEmpty()
                     ? ""
                     : "houghscope: cells.tif records its scale; for real sizes, add --pixel-size " + offer + "\n");
    }
};

QTEST_GUILESS_MAIN(TiffTest)
#include "tiff_test.moc"
