#include "app/io/report/charts.h"
#include "tests/app/support.h"

#include <QDir>
#include <QJsonArray>
#include <QPainter>

#include <array>

using namespace houghscope;
using namespace houghscope::test;

namespace {

/// The cells of the first row that begins with this name.
QStringList rowOf(const QString& page, const QString& name)
{
    const QString row = page.section("<th>" + name + "</th><td>", 1).section("</td></tr>", 0, 0);
    return QString(row).replace("&nbsp;", " ").split("</td><td>");
}

double figureOf(const QString& page, const QString& name)
{
    return rowOf(page, name).first().section(' ', 0, 0).toDouble();
}

Outcome detect(const QString& words)
{
    return test::houghscope(("detect --find circles " + words).split(' '));
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    static void initTestCase()
    {
        QImage picture(320, 120, QImage::Format_RGB32);
        picture.fill(0x303030);
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(Qt::white);
        for (const double radius : {20, 30, 40})
            painter.drawEllipse(QPointF(10 * radius - 150, 60), radius, radius);
        QVERIFY(picture.save("three.png") && picture.copy(0, 0, 20, 20).save("blank.png") &&
                discPicture().save("disc.png"));
        writeAll("plan.json", R"({"version": 1, "features": {"A": {"circle": [0, 0, 25]}},
            "checks": [{"name": "<b>A</b> %1", "diameter": "A", "min": 49, "max": 51}]})");
    }

    static void givesTheFiguresAndTheRowsOfTheResults()
    {
        const Outcome outcome = detect("three.png --pixel-size 0.5 --report three.html");
        QCOMPARE(outcome.status, 0);
        const QString page = readAll("three.html");
        QCOMPARE(figureOf(page, "Count"), 3);
        QCOMPARE_LT(std::abs(figureOf(page, "Mean") - 30), 0.1);
        QCOMPARE_LT(std::abs(figureOf(page, "Standard deviation") - 10), 0.1);
        QCOMPARE(page.count("<rect "), 3);
        QCOMPARE(rowOf(page, "pixel-size"), QStringList{"0.5"});
        for (const auto& entry : outcome.frames().at(0)["circles"].toArray()) {
            const QJsonObject circle = entry.toObject();
            QCOMPARE_LT(
                std::abs(figureOf(page, QString::number(circle["number"].toInt())) - circle["diameter"].toDouble()),
                0.001);
        }
        const QByteArray jpeg = QByteArray::fromBase64(page.section("base64,", 1).section('"', 0, 0).toLatin1());
        QCOMPARE(QImage::fromData(jpeg).size(), QSize(640, 240));
        QVERIFY(!page.contains("http:") && !page.contains("https:") && !page.contains("<script"));
    }

    static void anAxisEndsWithItsValues()
    {
        const QString angles = html::histogram(std::array{0.0, 90.0, 179.5}, "Angle", 0);
        VERIFY_CONTAINS(angles, "175 to 180: 1");
        VERIFY_CONTAINS(angles, ">175</text>");
        QVERIFY(!angles.contains(">200</text>"));
        VERIFY_CONTAINS(html::histogram(std::array{0.0}, "Angle", 0), "0 to 1: 1");
    }

    static void aPlotOfAMillionCountsIsSmallAndKeepsOneDropout()
    {
        std::vector<int> counts(1'000'000, 4);
        QVERIFY(!html::countPlot(counts, "Circles", 0).contains(",130"));
        counts[500'001] = 0;
        const QString plot = html::countPlot(counts, "Circles", 0);
        QCOMPARE(plot.count(",130"), 1);
        VERIFY_CONTAINS(plot, "272.1,10 272.1,130 272.1,10 273.1,10");
        VERIFY_CONTAINS(plot, ">1000000</text>");
        QCOMPARE_LT(plot.size(), 10'000);
    }

    static void namesStayText()
    {
        const QString name = "<img src=x> &amp; \"%1\".png";
        QVERIFY(QFile::copy("disc.png", name));
        const Outcome outcome = test::houghscope({"inspect", name, "blank.png", "<i>gone.png", "--plan", "plan.json",
                                                  "--unit", "<u>", "--pixel-size", "1", "--report", "names.html"});
        QCOMPARE(outcome.status, 1);
        const QString page = readAll("names.html");
        VERIFY_CONTAINS(page, "&lt;img src=x&gt; &amp;amp; &quot;%1&quot;.png");
        VERIFY_CONTAINS(page, "&lt;i&gt;gone.png: there is no such file");
        VERIFY_CONTAINS(page, "FAIL: 1 of 2 parts");
        QCOMPARE(rowOf(page, "&lt;b&gt;A&lt;/b&gt; %1").mid(0, 4), QStringList({"1", "1", "49 to 51", "&lt;u&gt;"}));
        for (const char* markup : {"<img src", "<i>", "<b>", "<u>"})
            QVERIFY2(!page.contains(markup), markup);
    }

    static void replacesOnlyAnEarlierReport()
    {
        writeAll("mine.html", "<p>My own page");
        const Outcome refused = detect("disc.png --report mine.html");
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.err, "--overwrite");
        QCOMPARE(readAll("mine.html"), "<p>My own page");
        QCOMPARE(detect("disc.png --report mine.html --overwrite").status, 0);
        QCOMPARE(detect("three.png --report mine.html").status, 0);
        QCOMPARE(detect("gone.png --report mine.html").status, 1);
        VERIFY_CONTAINS(readAll("mine.html"), "3 circles");

        QVERIFY(QFile::copy("disc.png", "disc.html"));
        QCOMPARE(detect("disc.html --report disc.html --overwrite").status, 2);
        QCOMPARE(detect("disc.png --report both.html --output both.html").status, 2);
        QCOMPARE(detect("disc.png --report page.pdf").status, 2);
        VERIFY_CONTAINS(detect("disc.png --report nowhere/page.html").err, "its folder does not exist");
    }

    static void aLongRunShowsASampleAndEveryRareFailure()
    {
        if (!HOUGHSCOPE_FFMPEG)
            QSKIP("needs FFmpeg");
        const QImage disc = discPicture();
        const QByteArray good(QByteArrayView(disc.constBits(), disc.sizeInBytes()).toByteArray());
        QByteArray video = "YUV4MPEG2 W160 H120 F25:1 Cmono\n";
        const QImage wide = disc.scaled(184, 138, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                                .copy(12, 9, 160, 120)
                                .convertToFormat(disc.format());
        for (int index = 0; index < 120; ++index) {
            const QByteArray part =
                index == 77 ? QByteArrayView(wide.constBits(), wide.sizeInBytes()).toByteArray() : good;
            video += "FRAME\n" + (index == 50 ? QByteArray(good.size(), 0) : part);
        }
        writeAll("long.y4m", video);
        QCOMPARE(test::houghscope({"inspect", "long.y4m", "--plan", "plan.json", "--report", "long.html"}).status, 4);
        const QString page = readAll("long.html");
        VERIFY_CONTAINS(page, "119 circles in 120 frames");
        VERIFY_CONTAINS(page, "FAIL: 1 of 2 parts");
        VERIFY_CONTAINS(page, "<title>Circles in each frame</title>");
        VERIFY_CONTAINS(page, "it shows 31 of the 120");
        QCOMPARE(page.count("p0>long.y4m, frame 1"), 2);
        VERIFY_CONTAINS(page, "<h3 id=p77>long.y4m, frame 78");
        QCOMPARE(page.count("href=#"), 31);
    }
};

QTEST_GUILESS_MAIN(ReportTest)
#include "report_test.moc"
