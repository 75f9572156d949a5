// Most useful in a build with sanitizers. HOUGHSCOPE_SEED and HOUGHSCOPE_STEPS give another or a longer drive.
#include "app/io/files.h"
#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/session/player.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/canvas/canvas.h"

#include <QAction>
#include <QSlider>
#include <QTest>
#include <QUndoStack>

#include <random>

namespace houghscope::test {
namespace {

/// Does one thing after another without waiting for any to finish.
class Monkey {
public:
    Monkey(Driver& driver, unsigned int seed)
        : m_driver(driver)
        , m_random(seed)
    {
        saveInputs();
    }

    void act()
    {
        constexpr std::array deeds{&Monkey::moveSlider, &Monkey::moveSlider, &Monkey::trigger, &Monkey::trigger,
                                   &Monkey::useMouse,   &Monkey::open,       &Monkey::seek,    &Monkey::resize};
        (this->*pick(deeds))();
        QTest::qWait(below(4) == 0 ? 30 : 0);
    }

private:
    /// The standard's distributions differ between libraries; the engine does not.
    int below(int limit) { return static_cast<int>(m_random() % static_cast<unsigned int>(limit)); }

    template <typename Items>
    Items::value_type pick(const Items& items)
    {
        return items.at(below(static_cast<int>(items.size())));
    }

    void moveSlider()
    {
        constexpr std::array keys{"blur",       "canny-low",  "canny-high",   "line-votes",     "rho-step",
                                  "theta-max",  "max-lines",  "stroke-width", "segment-length", "aperture",
                                  "radius-min", "radius-max", "circle-score"};
        auto& slider = m_driver.editor<QSlider>(pick(keys));
        QTest::mouseClick(&slider, Qt::LeftButton, {}, {20 + below(250), 5});
    }

    void trigger()
    {
        static const QStringList actions =
            QString("stage-source stage-edges stage-line-votes stage-circle-votes one-view side-by-side all-stages "
                    "find-lines find-segments find-circles undo redo play step-back step-forward track pin numbers "
                    "sizes supported zoom-in zoom-out fit actual-size detections measure timing select remove "
                    "rectangle polygon exclude clear-regions remove-selected defaults want shun-circle ask-line "
                    "pin-voters unpin-last replay-votes sweep-radius whole-curves sketch-pad "
                    "add select-all copy-rows "
                    "scene more-like-this apply-answer start-tuning cancel-search")
                .split(' ');
        m_driver.find<QAction>(pick(actions)).trigger();
    }

    void useMouse()
    {
        QWidget& canvas = m_driver.workspace().canvas;
        const auto anywhere = [&] { return QPoint{1 + below(canvas.width() - 1), 1 + below(canvas.height() - 1)}; };
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, anywhere());
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, anywhere());
    }

    void saveInputs() const
    {
        QDir().mkpath(m_driver.path("folder"));
        board(9).save(m_driver.path("folder/1.png"));
        saveFile(m_driver.path("folder/2.png"), "damaged");
        board().copy(0, 0, 93, 7).save(m_driver.path("folder/3.jpg"));

        QByteArray video = "YUV4MPEG2 W480 H360 F60:1 Cmono\n";
        for (int shift = 0; shift < 20; ++shift) {
            const QImage frame = board(shift).convertToFormat(QImage::Format_Grayscale8);
            video.append("FRAME\n").append(QByteArrayView(frame.constBits(), frame.sizeInBytes()));
        }
        saveFile(m_driver.path("cut.y4m"), video.chopped(1000));
    }

    void open()
    {
        constexpr std::array files{"picture.png", "missing.png", "folder", "cut.y4m"};
        if (below(3) > 0) {
            m_driver.drop(m_driver.path(pick(files)));
            return;
        }
        const QSize size{16 + below(464), 16 + below(344)};
        m_driver.workspace().session.open(stampedVideo(board().copy({QPoint(), size}), 30, 60));
    }

    void seek() { m_driver.find<QSlider>("timeline").setValue(below(30)); }
    void resize() { m_driver.window().resize(QSize{700 + below(700), 400 + below(400)}); }

    Driver& m_driver;
    std::mt19937 m_random;
};

int setting(const char* name, int usual)
{
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : usual;
}

} // namespace

class RandomDrivingTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void endsWhereItBegan_data()
    {
        QTest::addColumn<PresentMode>("mode");
        QTest::newRow("raster") << PresentMode::Raster;
        QTest::newRow("copy") << PresentMode::Copy;
    }

    static void endsWhereItBegan()
    {
        QFETCH(PresentMode, mode);
        WindowOptions options = windowOptions();
        options.present = mode;
        Driver driver(options, board());
        driver.settle();
        const Result first = driver.result();

        Monkey monkey(driver, static_cast<unsigned int>(setting("HOUGHSCOPE_SEED", 1) + static_cast<int>(mode)));
        for (int step = setting("HOUGHSCOPE_STEPS", 200); step > 0; --step)
            monkey.act();

        // A search that ended after the undoing would make a change of its own.
        driver.find<QAction>("cancel-search").trigger();
        driver.settle();
        QVERIFY(driver.workspace().document.history().count() > 0);
        driver.workspace().document.history().setIndex(0);
        QVERIFY(board().save(driver.path("again.png")));
        driver.drop(driver.path("again.png"));
        waitUntil([&] { return driver.result().frame.source.ends_with("again.png"); }, "the first picture");
        driver.settle();
        QVERIFY(driver.result().params == first.params);
        QVERIFY(driver.result().shapes<Line>() == first.shapes<Line>());
        QVERIFY(driver.result().shapes<Circle>() == first.shapes<Circle>());
    }
};

} // namespace houghscope::test

// Keeps the OpenGL driver loaded to the end. Once it has gone, LeakSanitizer takes what its globals held for lost.
extern "C" int dlclose(void* /*library*/) noexcept
{
    return 0;
}

QTEST_MAIN(houghscope::test::RandomDrivingTest)
#include "random_driving_test.moc"
