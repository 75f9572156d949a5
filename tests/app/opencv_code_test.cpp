#include "tests/app/support.h"

#include <QJsonArray>
#include <QPainter>

#include <random>
#include <span>

using namespace houghscope;
using namespace houghscope::test;

namespace {

/// Coloured strokes, some of them translucent, on a noisy ground.
QImage drawPicture(QImage::Format format)
{
    std::mt19937 random(3);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    QImage image(211, 157, QImage::Format_ARGB32);
    for (int i = 0; i < image.width() * image.height(); ++i)
        image.setPixel(i % image.width(), i / image.width(), qRgba(90 + below(8), 70 + below(8), 60 + below(8), 200));
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int i = 0; i < 12; ++i) {
        painter.setPen(QPen(QColor(below(256), below(256), below(256), 200), 5));
        painter.drawLine(QLine{below(211), below(157), below(211), below(157)});
    }
    painter.end();
    if (format != QImage::Format_Grayscale16)
        return image.convertToFormat(format);
    image.convertTo(format);
    for (auto& sample : std::span(reinterpret_cast<quint16*>(image.bits()), image.sizeInBytes() / 2))
        sample /= 16;
    return image;
}

QString linesOf(const Outcome& detected)
{
    QString rows;
    for (const QJsonValue line : detected.frames().value(0).value("lines").toArray())
        rows += QString("%1 %2\n").arg(line["rho"].toDouble()).arg(line["theta_deg"].toDouble());
    return rows;
}

Outcome runGenerated(const QString& language, const QByteArray& code)
{
    if (language == "python") {
        writeAll("program.py", code);
        return run(OPENCV_PYTHON, {"program.py"});
    }
    writeAll("program.cpp", code);
    const Outcome built = run(COMPILER, {"-std=c++17", "-Wall", "-Werror", "-isystem", OPENCV_INCLUDE, "program.cpp",
                                         "-lopencv_core", "-lopencv_imgproc", "-lopencv_imgcodecs"});
    return built.status == 0 ? run("./a.out", {}) : built;
}

Outcome runAgain(const QString& language, const QStringList& arguments)
{
    return language == "python" ? run(OPENCV_PYTHON, QStringList{"program.py"} + arguments) : run("./a.out", arguments);
}

} // namespace

class OpenCvCodeTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    static void givesOurEdgesAndRawLines_data()
    {
        QTest::addColumn<QString>("language");
        QTest::addColumn<QImage::Format>("format");
        QTest::addColumn<QString>("flags");
        for (const QString language : {"python", "cpp"}) {
            const auto add = [&](const char* name, QImage::Format format, const char* flags) {
                QTest::addRow("%s, %s", qPrintable(language), name) << language << format << flags;
            };
            add("auto", QImage::Format_RGB32, "--find lines,segments,circles");
            add("12 bits", QImage::Format_Grayscale16,
                "--equalize global --blur 7 --aperture 5 --norm l1 --canny-low 900 --canny-high 2500.5 "
                "--line-votes 40 --max-lines 0");
            add("levels", QImage::Format_Grayscale16, "--black-point 1100.1 --white-point 3000 --line-votes 40");
            add("transparency and regions", QImage::Format_ARGB32,
                "--channel saturation --blur 3 --line-votes 20 --angles 150:20,60:120 --max-lines 4 "
                "--region ellipse:-20,5.5,190,150 --region rect:150,0,230,60 --exclude polygon:60,40,120,55.5,80,110");
        }
        QTest::newRow("python, red") << "python" << QImage::Format_RGBA64
                                     << "--channel red --aperture 7 --line-votes 40";
    }

    static void givesOurEdgesAndRawLines()
    {
        QFETCH(QString, language);
        QFETCH(QImage::Format, format);
        QFETCH(QString, flags);
        const QString name = "it's \"$blur$\" \\ ?\n円.png";
        QVERIFY(drawPicture(format).save(name));
        const QStringList shared = QStringList{name, "--line-refine", "off"} + flags.split(' ');
        const QString expected = linesOf(test::houghscope(QStringList{"detect", "--dump", "edges=ours.png"} + shared));
        QVERIFY(expected.count('\n') > 2);

        const Outcome code = test::houghscope(QStringList{"code", "--language", language} + shared);
        QCOMPARE(code.err, "");
        const Outcome outcome = runGenerated(language, code.out);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QCOMPARE(outcome.out, expected);
        QCOMPARE(runAgain(language, {name, "theirs.png"}).status, 0);
        QCOMPARE(QImage("theirs.png"), QImage("ours.png"));
    }

    static void saysWhereOpenCvHasNoEqual()
    {
        QVERIFY(discPicture().save("disc.png"));
        const auto notes = [](const QString& flags) {
            const QByteArray code = test::houghscope(("code disc.png " + flags).split(' ')).out;
            return runGenerated("python", code).status == 0 ? code.count("# Not exact") : -1;
        };
        QCOMPARE(notes("--find lines --line-refine off --edges input"), 0);
        QCOMPARE(notes("--find lines,segments,circles --equalize clahe --blur 9"), 5);
    }
};

QTEST_GUILESS_MAIN(OpenCvCodeTest)
#include "opencv_code_test.moc"
