// Needs the faulty driver in LD_PRELOAD, and two OpenCL devices.
#include "core/device.h"
#include "tests/app/support.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"

#include <QJsonArray>

namespace houghscope::test {
namespace {

void setFault(const QByteArray& words)
{
    writeAll("state", words);
}

Outcome detect(const QString& line)
{
    return houghscope(("detect --find circles " + line).split(' '));
}

void waitForNotice(const Driver& driver, const QString& part)
{
    waitUntil([&] { return driver.notice().contains(part); }, "the notice");
}

int deviceInUse(const Driver& driver)
{
    return driver.workspace().session.device().value_or(DeviceStatus()).current.index;
}

} // namespace

class DeviceFaultTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void initTestCase()
    {
        if (listDevices().size() < 2)
            QSKIP("this needs two OpenCL devices, which PoCL can provide");
        qputenv("TEST_DEVICE_STATE", "state");
        QVERIFY(discPicture().save("disc.png"));
        QVERIFY(discPicture().scaled(2400, 1800).save("large.png"));
    }

    static void init() { setFault(""); }

    static void anOldDriverIsLeftOut()
    {
        const QString reason = "is left out: its driver has only OpenCL C 1.1";
        setFault("old first");
        const Outcome listed = houghscope({"devices"});
        VERIFY_CONTAINS(listed.out, reason);
        QVERIFY(listed.out.contains("\n  0  ") && !listed.out.contains("\n  1  "));
        QCOMPARE(detect("disc.png").status, 0);

        setFault("old all");
        const Outcome refused = detect("disc.png");
        VERIFY_CONTAINS(refused.err, reason);
        QCOMPARE(refused.status, 3);
    }

    static void aGpuWithoutADriverGetsAdvice()
    {
        // An Intel bridge, an AMD display controller and an NVIDIA 3D controller.
        for (const auto& [vendor, kind] :
             {std::pair{"0x8086", "0x060000"}, {"0x1002", "0x030000"}, {"0x10de", "0x030200"}}) {
            const QString folder = QString("pci/") + vendor;
            QVERIFY(QDir().mkpath(folder));
            writeAll(folder + "/vendor", vendor);
            writeAll(folder + "/class", kind);
        }
        QCOMPARE(driverAdvice({}, "pci").size(), 2U);
        const std::vector<std::string> advice = driverAdvice({0x10de}, "pci");
        QCOMPARE(advice.size(), 1U);
        VERIFY_CONTAINS(QString::fromStdString(advice.front()), "RUSTICL_ENABLE=radeonsi");
        QVERIFY(driverAdvice({}, "no such folder").empty());
    }

    static void detectGoesOn_data()
    {
        QTest::addColumn<QString>("device");
        QTest::newRow("launch once") << "0";
        QTest::newRow("draw once") << "0";
        for (const char* fault : {"open first", "launch first", "draw first", "memory first"})
            QTest::newRow(fault) << "1";
    }

    static void detectGoesOn()
    {
        QFETCH(QString, device);
        setFault(QTest::currentDataTag());
        QDir("drawn").removeRecursively();
        const Outcome outcome = detect("disc.png large.png --overlay drawn/");
        VERIFY_CONTAINS(outcome.err, "Going on with device " + device);
        QCOMPARE(outcome.err.count('\n'), 1);
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.frames().size(), 2);
        QCOMPARE(std::as_const(outcome.frames().first())["circles"].toArray().size(), 1);
        QCOMPARE(QImage("drawn/disc.png").size(), QSize(160, 120));
        QCOMPARE(QImage("drawn/large.png").size(), QSize(2400, 1800));
    }

    static void detectPassesOverAPictureThatFitsNoDevice()
    {
        setFault("memory all");
        const Outcome outcome = detect("large.png disc.png");
        VERIFY_CONTAINS(outcome.err, "houghscope: large.png: ");
        VERIFY_CONTAINS(outcome.err, "try a smaller picture");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.frames().size(), 1);
        QCOMPARE(outcome.frames().first()["source"].toString(), "disc.png");
    }

    static void detectEndsWithoutAWorkingDevice()
    {
        for (const auto& [fault, flags] :
             {std::pair{"launch all", ""}, std::pair{"open all", ""}, std::pair{"launch first", " --device 0"},
              std::pair{"open first", " --device 0"}}) {
            setFault(fault);
            const Outcome outcome = detect(QString("disc.png disc.png") + flags);
            VERIFY_CONTAINS(outcome.err, "OpenCL error");
            QCOMPARE(outcome.status, 3);
            QCOMPARE(outcome.out, "");
        }
    }

    static void theWindowGoesOn_data()
    {
        QTest::addColumn<int>("device");
        QTest::newRow("launch once") << 0;
        QTest::newRow("launch first") << 1;
    }

    static void theWindowGoesOn()
    {
        QFETCH(int, device);
        const Driver driver(windowOptions("--find circles"), board());
        driver.settle();
        setFault(QTest::currentDataTag());
        driver.type("radius-min", "30");
        waitForNotice(driver, "Detection has started again");
        QCOMPARE(deviceInUse(driver), device);
        QCOMPARE(driver.result().shapes<Circle>().size(), 2);
    }

    static void theWindowStartsOnTheNextDevice()
    {
        setFault("open first");
        const Driver driver(windowOptions("--find circles"), board());
        driver.settle();
        waitForNotice(driver, "Detection has started again");
        QCOMPARE(deviceInUse(driver), 1);
        QCOMPARE(driver.result().shapes<Circle>().size(), boardCircles.size());
    }

    static void theWindowOutlivesAPictureThatFitsNoDevice()
    {
        const Driver driver(windowOptions("--find circles"), board());
        driver.settle();
        setFault("memory all");
        driver.drop(QFileInfo("large.png").absoluteFilePath());
        waitForNotice(driver, "try a smaller picture");
        QCOMPARE(driver.result().shapes<Circle>().size(), boardCircles.size());
        driver.drop(QFileInfo("disc.png").absoluteFilePath());
        waitUntil([&] { return driver.result().frame.size.width == 160; }, "the small picture");
        QCOMPARE(deviceInUse(driver), 0);
        QCOMPARE(driver.notice(), "");
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::DeviceFaultTest)
#include "device_fault_test.moc"
