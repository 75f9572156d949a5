#include "app/io/picture.h"
#include "tests/app/support.h"

#include <QDataStream>
#include <QtEndian>

using namespace houghscope;
using namespace houghscope::test;

namespace {

/// Qt writes neither several pages nor CMYK. Each page is one row of `samples` bytes a pixel.
QByteArray tiff(const QList<QByteArray>& pages, int samples, int photometric)
{
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out << quint16{0x4d4d} << quint16{42} << quint32{8};
    for (const QByteArray& page : pages) {
        const qint64 data = bytes.size() + 2 + 7LL * 12 + 4;
        const std::array<std::pair<quint16, qint64>, 7> tags{{{256, page.size() / samples},
                                                              {257, 1},
                                                              {258, 8},
                                                              {262, photometric},
                                                              {273, data},
                                                              {277, samples},
                                                              {279, page.size()}}};
        out << static_cast<quint16>(tags.size());
        for (const auto& [tag, value] : tags)
            out << tag << quint16{4} << quint32{1} << static_cast<quint32>(value);
        out << static_cast<quint32>(&page == &pages.last() ? 0 : data + page.size());
        out.writeRawData(page.constData(), static_cast<int>(page.size()));
    }
    return bytes;
}

QByteArray threePages()
{
    return tiff({QByteArray(64, 10), QByteArray(64, 20), QByteArray(64, 30)}, 1, 1);
}

Frame onlyFrame(const QString& path)
{
    return openFile(path)->next().value_or(Frame{});
}

} // namespace

class StillsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    static void readsEachKind_data()
    {
        QTest::addColumn<QByteArray>("writer");
        QTest::addColumn<QImage::Format>("format");
        QTest::addColumn<bool>("isGray");
        QTest::newRow("gray.png") << QByteArray("png") << QImage::Format_Grayscale8 << true;
        QTest::newRow("palette.png") << QByteArray("png") << QImage::Format_Indexed8 << true;
        QTest::newRow("deep.png") << QByteArray("png") << QImage::Format_Grayscale16 << true;
        QTest::newRow("deep colour.tif") << QByteArray("tiff") << QImage::Format_RGBX64 << false;
        QTest::newRow("UPPER.JPG") << QByteArray("jpeg") << QImage::Format_RGB32 << false;
        QTest::newRow("a png named.jpg") << QByteArray("png") << QImage::Format_RGB32 << false;
        QTest::newRow("a png named.mp4") << QByteArray("png") << QImage::Format_RGB32 << false;
        QTest::newRow("no extension") << QByteArray("webp") << QImage::Format_RGB32 << false;
        QTest::newRow(":colon 100%d 円.bmp") << QByteArray("bmp") << QImage::Format_RGB32 << false;
        QTest::newRow("file:plain.pgm") << QByteArray("pgm") << QImage::Format_Grayscale8 << true;
    }

    static void readsEachKind()
    {
        QFETCH(QByteArray, writer);
        QFETCH(QImage::Format, format);
        QFETCH(bool, isGray);
        const QString name = QTest::currentDataTag();
        writeAll(name, encodeImage(discPicture(format), writer, name));

        const Reading reading = readFrames(name);
        QCOMPARE(reading.error, "");
        QCOMPARE(reading.frames.size(), 1);
        const Frame& frame = reading.frames.front();
        QCOMPARE(frame.source, name.toStdString());
        QCOMPARE(frame.format, isGray ? PixelFormat::Gray : PixelFormat::Bgrx);
        QVERIFY(distance(brightCentre(frame), discCentre) < 0.2);
        QVERIFY(std::abs(level(frame, 50, 40) - 220) <= 2);
    }

    static void followsExifRotation_data()
    {
        QTest::addColumn<QByteArray>("file");
        const QByteArray exif = QByteArray::fromHex("4d4d002a00000008 0001 0112 0003 00000001 00060000 00000000");
        const QByteArray prefixed = QByteArray("Exif\0\0", 6) + exif;
        QTest::newRow("jpeg")
            << encodeImage(discPicture(), "jpeg", "").insert(2, QByteArray::fromHex("ffe10022") + prefixed);

        const QByteArray chunk = QByteArray::fromHex("0000001a") + "eXIf" + exif + QByteArray::fromHex("d6674b69");
        QTest::newRow("png") << encodeImage(discPicture(), "png", "").insert(33, chunk);
        QByteArray deep = encodeImage(discPicture(QImage::Format_Grayscale16), "png", "");
        QTest::newRow("deep png, after the pixels") << deep.insert(deep.size() - 12, chunk);
        QImage profiled = discPicture();
        profiled.setText("Raw profile type exif", "\nexif\n      32\n" + prefixed.toHex() + '\n');
        QTest::newRow("png, as text") << encodeImage(profiled, "png", "");

        const QByteArray pixels = encodeImage(discPicture(QImage::Format_RGB32), "webp", "");
        const QByteArray body = "WEBPVP8X" + QByteArray::fromHex("0a000000 08000000 9f0000 770000") +
                                pixels.mid(pixels.indexOf("VP8 ")) + "EXIF" + QByteArray::fromHex("1a000000") + exif;
        const quint32_le size(body.size());
        QTest::newRow("webp") << "RIFF" + QByteArray(reinterpret_cast<const char*>(&size), 4) + body;
    }

    static void followsExifRotation()
    {
        QFETCH(QByteArray, file);
        writeAll("phone", file);
        const Frame frame = onlyFrame("phone");
        QCOMPARE(frame.size, (Size{120, 160}));
        QVERIFY(distance(brightCentre(frame), {119 - discCentre.y, discCentre.x}) < 0.2);
    }

    static void stretchesTwelveBits()
    {
        QImage image(3, 1, QImage::Format_Grayscale16);
        std::ranges::copy(std::array<quint16, 3>{100, 1100, 4095}, reinterpret_cast<quint16*>(image.bits()));
        QVERIFY(image.save("twelve.png"));
        const Frame frame = onlyFrame("twelve.png");
        QCOMPARE((QList{level(frame, 0, 0), level(frame, 1, 0), level(frame, 2, 0)}), (QList{0, 64, 255}));
    }

    static void laysTransparencyOverWhite()
    {
        QImage image(3, 1, QImage::Format_ARGB32);
        for (int x = 0; const int alpha : {0, 128, 255})
            image.setPixel(x++, 0, qRgba(9, 0, 9, alpha));
        QVERIFY(image.save("clear.png"));
        const Frame frame = onlyFrame("clear.png");
        QCOMPARE((QList{level(frame, 0, 0), level(frame, 1, 0), level(frame, 2, 0)}), (QList{255, 127, 0}));
    }

    static void readsCmyk()
    {
        writeAll("print.tif", tiff({QByteArray::fromHex("00000000 00ff0000 ff00ff00")}, 4, 5));
        const Frame frame = onlyFrame("print.tif");
        QCOMPARE((QList{level(frame, 0, 0), level(frame, 1, 0), level(frame, 2, 0)}), (QList{255, 0, 255}));
    }

    static void stepsThroughPages()
    {
        writeAll("stack.tif", threePages());
        const auto source = openFile("stack.tif");
        QCOMPARE(source->info().kind, SourceKind::Sequence);
        QCOMPARE(source->info().frameCount, 3);
        for (const int page : {0, 2, 1, 1, 0, 2}) {
            source->seek(page);
            const Frame frame = source->next().value_or(Frame{});
            QCOMPARE(frame.index, page);
            QCOMPARE(level(frame, 0, 0), 10 + 10 * page);
        }
        QVERIFY(!source->next());
    }

    static void givesThePagesBeforeACut()
    {
        for (const int lost : {10, 100}) { // within the last page's pixels, and within its directory
            writeAll("cut.tif", threePages().chopped(lost));
            const Reading reading = readFrames("cut.tif");
            QCOMPARE(reading.frames.size(), 2);
            VERIFY_CONTAINS(reading.error, "cut short");
        }
    }

    static void reportsACutFile()
    {
        for (const char* format : {"jpeg", "png", "bmp", "tiff", "webp", "ppm"}) {
            const QByteArray whole = encodeImage(discPicture(QImage::Format_RGB32), format, "");
            for (const int percent : {30, 60, 95}) {
                const QString name = QString("cut%1.%2").arg(percent).arg(format);
                writeAll(name, whole.left(whole.size() * percent / 100));
                const Reading reading = readFrames(name);
                VERIFY_CONTAINS(reading.error, name);
                QVERIFY(reading.frames.empty());
            }
        }
    }

    static void namesWhatIsWrong()
    {
        writeAll("empty.png", "");
        writeAll("notes.png", "Remember to take the picture.\n");
        writeAll("drawing.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'></svg>");
        writeAll("vast.pgm", "P5 30000 30000 255\nonly the header is read");
        VERIFY_CONTAINS(readFrames("missing.png").error, "missing.png: there is no such file");
        VERIFY_CONTAINS(readFrames(QString::fromUtf8("caf\xe9.png")).error, "not in UTF-8; rename");
        VERIFY_CONTAINS(readFrames("empty.png").error, "empty.png: the file is empty");
        VERIFY_CONTAINS(readFrames("notes.png").error, "notes.png: not a picture");
        VERIFY_CONTAINS(readFrames("drawing.svg").error, "export it as PNG");
        VERIFY_CONTAINS(readFrames("vast.pgm").error, "vast.pgm: a picture of 30000 x 30000 is over the limit");
    }

    static void refusesAJpegWhoseDataEndsEarly()
    {
        writeAll("short.jpg", encodeImage(discPicture(), "jpeg", "").chopped(200) + "\xff\xd9");
        VERIFY_CONTAINS(readFrames("short.jpg").error, "the JPEG file is cut short");
        QCOMPARE(test::houghscope({"detect", "short.jpg"}).err,
                 "houghscope: short.jpg: the JPEG file is cut short; copy it again\n");
    }

    static void refusesByTheRightName()
    {
        for (const QByteArray brands : {"avif0000mif1miaf", "heic0000mif1heic", "avis0000msf1iso8"}) {
            writeAll("phone.jpg", QByteArray::fromHex("00000018") + "ftyp" + brands);
            VERIFY_CONTAINS(readFrames("phone.jpg").error, "phone.jpg: HEIC and AVIF pictures are not read");
        }
        writeAll("scan", QByteArray::fromHex("0000000c 6a502020 0d0a870a 00000014") + "ftypjp2 ");
        VERIFY_CONTAINS(readFrames("scan").error, "JPEG 2000");

        const QByteArray tga = QByteArray::fromHex("000002 0000000000 00000000 4000 0100 18 20") + QByteArray(192, 77);
        writeAll("old.tga", tga);
        VERIFY_CONTAINS(readFrames("old.tga").error, "TGA 2.0");
        writeAll("new.tga", tga + QByteArray(8, 0) + "TRUEVISION-XFILE." + '\0');
        QCOMPARE(level(onlyFrame("new.tga"), 63, 0), 77);
    }

    static void saysWhatAFolderPassesOver()
    {
        QVERIFY(QDir().mkdir("mixed") && discPicture().save("mixed/a.jpe", "jpeg"));
        writeAll("mixed/a.csv", "x,y,r\n");
        QCOMPARE(passedOverText("mixed"), "");
        writeAll("mixed/b.jp2", "");
        writeAll("mixed/c.txt", "");
        const Outcome outcome = test::houghscope({"detect", "mixed"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.frames().size(), 1);
        VERIFY_CONTAINS(outcome.err, "mixed: passed over 2 files");
        VERIFY_CONTAINS(outcome.err, "b.jp2");
    }

    static void stepsThroughAFolderPastABadFile()
    {
        QVERIFY(QDir().mkpath("shots/inner.png"));
        VERIFY_CONTAINS(readFrames("shots").error, "no pictures or videos");
        for (const char* name : {"a10.png", "a2.PNG", "B1.png", ".hidden.png", "a2.csv"})
            QVERIFY(discPicture().save(QString("shots/") + name, "png"));
        writeAll("shots/a3.png", "");
        QCOMPARE(listFolder("shots"), (QStringList{"shots/a2.PNG", "shots/a3.png", "shots/a10.png", "shots/B1.png"}));

        const auto source = openFile("shots");
        source->seek(1);
        VERIFY_CONTAINS(errorOf([&] { source->next(); }), "a3.png");
        const Frame frame = source->next().value_or(Frame{});
        QCOMPARE(frame.index, 2);
        QCOMPARE(frame.source, "shots/a10.png");
    }

    static void usesTheAllocator()
    {
        const auto memory = allocatePixels(160UL * 120);
        const auto source = openImage(discPicture(), "Clipboard", [&](std::size_t) { return std::shared_ptr(memory); });
        QCOMPARE(source->next().value_or(Frame{}).pixels.get(), memory.get());
        QVERIFY(!source->next());
    }

    static void sceneMovesAndRepeatsItself()
    {
        const auto scene = openScene();
        const auto bytesAt = [&](int index) {
            scene->seek(index);
            const Frame frame = scene->next().value_or(Frame{});
            return QByteArray(reinterpret_cast<const char*>(frame.pixels.get()), 4LL * 1280 * 720);
        };
        const QByteArray first = bytesAt(7);
        QVERIFY(bytesAt(8) != first);
        QVERIFY(bytesAt(7) == first);
    }
};

QTEST_GUILESS_MAIN(StillsTest)
#include "stills_test.moc"
