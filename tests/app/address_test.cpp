#include "app/io/address.h"

#include <QTest>

using namespace houghscope;

class AddressTest : public QObject {
    Q_OBJECT

private slots:
    static void masksEverySecret_data()
    {
        QTest::addColumn<QString>("shown");
        QTest::newRow("rtsp://cam:554/live") << "rtsp://cam:554/live";
        QTest::newRow("rtsp://me:p?w=rd@cam/live") << "rtsp://me:***@cam/live";
        QTest::newRow("rtsp://me:p@ss/w#rd=@cam/live") << "rtsp://me:***@cam/live";
        QTest::newRow("http://cam/v?u=me&p=secret") << "http://cam/v?u=***&p=***";
        QTest::newRow("http://cam:80/v?p=se@cret") << "http://cam:80/v?p=***";
        QTest::newRow("http://cam?p=se@cret") << "http://cam?p=***";
        QTest::newRow("http://me:pw@cam/v?p=se@cret") << "http://me:***@cam/v?p=***";
        QTest::newRow("http://cam/v?secret&p=se&cret") << "http://cam/v?***&p=***&***";
        QTest::newRow("rtsp://cam/user=me_p=secret_stream=0.sdp") << "rtsp://cam/user=***";
    }

    static void masksEverySecret() { QTEST(withoutPassword(QTest::currentDataTag()), "shown"); }

    static void encodesAPasswordOnce()
    {
        QCOMPARE(encodedAddress("rtsp://me:p@ss@cam/a b"), "rtsp://me:p%40ss@cam/a%20b");
        QCOMPARE(encodedAddress("rtsp://me:p%40ss@cam/"), "rtsp://me:p%40ss@cam/");
        QCOMPARE(encodedAddress("rtsp://me:5%40%@cam/"), "rtsp://me:5%2540%25@cam/");
        QCOMPARE(encodedAddress("http://me:pw@cam/v?mail=a@b"), "http://me:pw@cam/v?mail=a@b");
    }

    static void takesAFieldsPasswordLiterally()
    {
        QCOMPARE(encodedAddress(withLogin("rtsp://cam/", "a@b", "p@ss%41")), "rtsp://a%40b:p%40ss%2541@cam/");
    }
};

QTEST_GUILESS_MAIN(AddressTest)
#include "address_test.moc"
