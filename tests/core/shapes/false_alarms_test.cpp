#include "tests/support/pictures.h"
#include "tests/support/scene.h"

#include <QTest>

#include <cstdint>

using namespace houghscope;
using namespace houghscope::test;

/// The default significance promises a rate, which only many pictures can show.
class FalseAlarmsTest : public QObject {
    Q_OBJECT

private slots:
    static void textureYieldsUnderOneInTenPictures_data()
    {
        QTest::addColumn<QString>("kind");
        for (const char* kind : {"lines", "segments", "circles", "ellipses", "arcs"})
            QTest::newRow(kind) << kind;
    }

    static void textureYieldsUnderOneInTenPictures()
    {
        QFETCH(const QString, kind);
        constexpr std::size_t pictures = 100;
        constexpr Size frame{480, 360};
        const Params params = paramsFrom("--find " + kind.toStdString());
        std::size_t found = 0;
        for (std::uint64_t seed = 1; seed <= pictures; ++seed) {
            Scene scene(frame, 128, seed);
            scene.addTexture({0, 0, frame.width, frame.height}, 100);
            scene.blur(scene.random(1, 8));
            scene.addNoise(2);
            found += pipelineFor(KernelVariant::Cpu).run(toFrame(scene.picture()), params).kept.size();
        }
        qInfo("%zu false shapes in %zu pictures", found, pictures);
        QCOMPARE_LT(10 * found, pictures);
    }
};

QTEST_APPLESS_MAIN(FalseAlarmsTest)
#include "false_alarms_test.moc"
