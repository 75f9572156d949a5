#include "app/io/picture.h"
#include "app/window/session/session.h"
#include "tests/window/driver.h"
#include "tests/window/scenes.h"
#include "ui/panels/form_dialog.h"
#include "ui/panels/notice.h"

#include <QClipboard>
#include <QFile>
#include <QLineEdit>
#include <QSettings>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTest>
#include <QTimer>
#include <QToolButton>

namespace houghscope::test {
namespace {

/// HTTP MJPEG on the loopback address. Without a picture it takes connections and says nothing.
class Camera : public QTcpServer {
public:
    Camera()
    {
        listen(QHostAddress::LocalHost);
        connect(&m_clock, &QTimer::timeout, this, &Camera::send);
        m_clock.start(50);
    }

    QString address(const QString& login) const
    {
        return "http://" + login + "127.0.0.1:" + QString::number(serverPort()) + "/video";
    }
    void show(const QImage& picture) { m_jpeg = encodeImage(picture, "jpeg", {}); }
    void cut() { qDeleteAll(std::exchange(m_clients, {})); }

private:
    void send()
    {
        if (m_jpeg.isEmpty())
            return;
        while (hasPendingConnections()) {
            m_clients << nextPendingConnection();
            m_clients.last()->write("HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace;boundary=b\r\n\r\n");
        }
        for (QTcpSocket* client : std::as_const(m_clients))
            client->write("--b\r\nContent-Type: image/jpeg\r\n\r\n" + m_jpeg + "\r\n");
    }

    QTimer m_clock;
    QByteArray m_jpeg;
    QList<QTcpSocket*> m_clients;
};

void connectTo(const Driver& driver, const Camera& camera)
{
    driver.trigger("network-camera");
    auto& dialog = driver.find<FormDialog>();
    driver.find<QLineEdit>("address", &dialog).setText(camera.address(""));
    driver.find<QLineEdit>("user", &dialog).setText("me");
    driver.find<QLineEdit>("password", &dialog).setText("secret");
    dialog.accept();
}

} // namespace

class NetworkCameraTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private slots:
    static void resumesAndKeepsThePasswordToItself()
    {
        Camera camera;
        camera.show(board());
        const QTemporaryDir folder;
        QSettings settings(folder.filePath("window.ini"), QSettings::IniFormat);
        Driver driver(windowOptions("--find circles"), board(), &settings);
        driver.settle();
        connectTo(driver, camera);
        const QString shown = camera.address("me:***@");
        waitUntil([&] { return driver.result().frame.source == shown.toStdString(); }, "the camera");
        QVERIFY(!driver.result().shapes<Circle>().empty());
        QVERIFY(driver.window().windowTitle().contains(shown));

        QString complaint;
        connect(&driver.workspace().session, &Session::sourceFailed, &camera, [&] { complaint = driver.notice(); });
        camera.cut();
        camera.show(board().copy(0, 0, 200, 150));
        waitUntil([&] { return driver.result().frame.size.width == 200 && driver.notice().isEmpty(); }, "its return");
        QVERIFY2(complaint.startsWith(shown + ": "), qPrintable(complaint));

        for (const char* action : {"copy-command", "copy-python-program", "copy-cpp-program"}) {
            driver.trigger(action);
            const QString copied = QGuiApplication::clipboard()->text();
            QVERIFY(copied.contains(shown) && copied.contains("circles") && !copied.contains("secret"));
        }
        driver.window().close();
        settings.sync();
        QFile saved(settings.fileName());
        QVERIFY(saved.open(QIODevice::ReadOnly) && saved.size() > 0 && !saved.readAll().contains("secret"));
    }

    static void cancelsWhileOpening()
    {
        const Camera camera;
        const Driver driver(windowOptions("--find circles"), board());
        driver.settle();
        connectTo(driver, camera);
        waitUntil([&] { return camera.hasPendingConnections(); }, "the connection");
        QCOMPARE(driver.notice(), "Connecting to " + camera.address("me:***@") + "…");
        for (QToolButton* button : driver.workspace().notice.findChildren<QToolButton*>()) {
            if (button->text() == "Cancel")
                button->click();
        }
        waitUntil([&] { return !driver.notice().isEmpty(); }, "the answer");
        QVERIFY(driver.notice().endsWith("connecting was cancelled"));
        QCOMPARE(driver.workspace().session.source().kind, SourceKind::Picture);
    }

    static void givesWayToAnotherSource()
    {
        const Camera camera;
        WindowOptions options = windowOptions("--find circles");
        options.camera = CameraOptions{camera.address(""), {}};
        const Driver driver(options);
        bool hasFailed = false;
        connect(&driver.workspace().session, &Session::sourceFailed, &camera, [&] { hasFailed = true; });
        waitUntil([&] { return camera.hasPendingConnections(); }, "the connection");
        board().save(driver.path("board.png"));
        driver.drop(driver.path("board.png"));
        driver.settle();
        QCOMPARE(driver.workspace().session.source().kind, SourceKind::Picture);
        QVERIFY(!hasFailed && driver.notice().isEmpty());
    }
};

} // namespace houghscope::test

QTEST_MAIN(houghscope::test::NetworkCameraTest)
#include "network_camera_test.moc"
