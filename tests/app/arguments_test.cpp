#include "app/cli/arguments.h"
#include "app/cli/detect_options.h"
#include "app/cli/help.h"
#include "app/io/command_text.h"
#include "core/param_table.h"
#include "core/text.h"
#include "core/views.h"
#include "tests/app/support.h"
#include "ui/present_mode.h"

using namespace houghscope;
using namespace houghscope::test;

namespace {

DetectOptions parse(const QString& line)
{
    return detectOptions(Arguments(("detect " + line).split(' ', Qt::SkipEmptyParts)));
}

} // namespace

class ArgumentsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    static void takesFlagsAnywhereAndEitherWay()
    {
        const DetectOptions options = parse("--blur=3 --track a.png --output x.CSV b.png --blur 7 -- --odd.png");
        QCOMPARE(options.inputs, (QStringList{"a.png", "b.png", "--odd.png"}));
        QCOMPARE(options.params.gradient.blur, 7);
        QVERIFY(options.params.track);
        QCOMPARE(options.format, ExportFormat::Csv);
        QVERIFY(!parse("a.png --track off").params.track);
    }

    static void flagsOverrideThePresetWhereverItStands()
    {
        const Params params = parse("a.png --nested all --preset coins").params;
        QCOMPARE(params.of<Circle>().nested, Nested::All);
        QVERIFY(!params.find[kindIndex<Line>]);
    }

    static void regionsAddUp()
    {
        QCOMPARE(parse("a.png --exclude rect:-1,0,9,9 --exclude ellipse:1,1,5,5").params.regions.excluded.size(), 2);
    }

    static void choicesAreInTheOrderOfTheirEnumerations()
    {
        for (std::size_t i = 0; i < stageNames().size(); ++i)
            QCOMPARE(Arguments({"--view", std::string(stageNames()[i]).c_str()}).choice("view"), i);
        for (std::size_t i = 0; i < presentModeKeys.size(); ++i)
            QCOMPARE(Arguments({"--present", std::string(presentModeKeys[i]).c_str()}).choice("present"), i);
        QCOMPARE(parse("a.png --kernel-shape cpu").device.variant, KernelVariant::Cpu);
    }

    static void namesTheMistake_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("") << "needs a picture";
        QTest::newRow("a --min-radius 3") << "did you mean --radius-min?";
        QTest::newRow("a --equalise global") << "did you mean --equalize?";
        QTest::newRow("a -blur 3") << "did you mean --blur?";
        QTest::newRow("a --view edges") << "belongs to the window";
        QTest::newRow("a --blur") << "--blur needs a value";
        QTest::newRow("a --output --blur 3") << "--output needs a value";
        QTest::newRow("a --output=") << "--output has an empty value";
        QTest::newRow("a --canny-low -5") << "canny-low: -5 is out of range";
        QTest::newRow("a --rho-step 0,5") << "use a decimal point";
        QTest::newRow("a --frames 0") << "frames: '0'";
        QTest::newRow("a --format xml") << "format: 'xml' is not one of jsonl, csv";
        QTest::newRow("a --dump edge=a.png") << "is not STAGE=FILE";
        QTest::newRow("a --dump edges=a.jpg") << "must end in .png or .pgm";
        QTest::newRow("a --overlay a.gif") << "must end in .png, .svg";
        QTest::newRow("a --camera 0") << "not both";
        QTest::newRow("a --mirror") << "mirror needs --camera";
        QTest::newRow("a --camera-lock") << "camera-lock needs --camera";
        QTest::newRow("--camera 0 --camera-mode 640*480") << "camera-mode: '640*480'";
    }

    static void namesTheMistake()
    {
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorOf([] { parse(QTest::currentDataTag()); }), message);
    }

    static void helpHasEveryParameterAndFitsATerminal()
    {
        const QString help = QString::fromStdString(helpText(commandTable()[1]));
        for (const ParamSpec& spec : paramTable())
            VERIFY_CONTAINS(help, QString::fromStdString("\n  --" + std::string(spec.key) + " "));
        for (const QString& line : help.split('\n'))
            QVERIFY2(line.size() <= 80, qPrintable(line));
    }

    static void aCopiedCommandSurvivesTheShell()
    {
        Params params;
        params.canny.high = 99.5;
        params.track = true;
        params.regions.included = parseRegions("rect:0,0,5,5;ellipse:1,1,9,9");
        params.scale.unit = "--it's";
        const QString name = "-it's $HOME `a` \"b\"; *\n円.png";
        const Outcome echoed =
            run("sh", {"-c", R"(houghscope() { printf '%s\0' "$@"; }; )" + detectCommand(inputWords(name), params)});
        const DetectOptions options =
            detectOptions(Arguments(QString::fromUtf8(echoed.out.chopped(1)).split(QChar(0))));
        QCOMPARE(options.inputs, QStringList{"./" + name});
        QVERIFY(options.params == params);
        QCOMPARE(detectCommand(inputWords(CameraOptions{"0", {{640, 480}, 30, "yuyv"}, true}), {}),
                 "houghscope detect --camera 0 --camera-mode 640x480@30:yuyv --mirror");
    }
};

QTEST_GUILESS_MAIN(ArgumentsTest)
#include "arguments_test.moc"
