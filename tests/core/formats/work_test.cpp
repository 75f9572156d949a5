#include "core/error.h"
#include "core/work.h"
#include "tests/support/pictures.h"

#include <QTest>

using namespace houghscope;
using namespace houghscope::test;

class WorkTest : public QObject {
    Q_OBJECT

private slots:
    static void everythingSurvivesSaving()
    {
        const Segment ends{{0, 4.25}, {90, 4.25}};
        Work work;
        work.source = "a \"b\"\n.mp4";
        work.savedAt = "/é/a.mp4";
        work.frame = 17;
        work.params = paramsFrom("--find lines,arcs --region polygon:1,1,9,1,5,9 --pixel-size 0.1");
        work.corrections = {{{"a", Circle{{1.0 / 3, 2}, 3}}}, {{"a", 4, Line{4.25, 90}, ends}, {"b", {}, ends}}};
        work.marks = {{"a", 2, {kindOf(Line()), ends}, false}};
        work.marksAreComplete = true;
        work.params.scale.markedOn = "a";
        work.stills = {{"camera", 7, true, "AAAA"}};
        work.fingerprints = {{"a", "12:ab"}, {"b", "3:cd"}};
        work.dimensions = {{"a", {}, {Line{1, 0}, ends}, {}}, {"a", Quantity::Angle, {}, {{0, 0}, {1, 1}, {2, 0}}}};
        work.plan = parsePlan(R"({"version": 1, "features": {"A": {"circle": [0, 0, 25]}},
                                  "checks": [{"name": "A", "diameter": "A", "min": 49}]})");
        QVERIFY(parseWork(formatWork(work)) == work);
    }

    static void saysWhatIsWrongAndWhere_data()
    {
        QTest::addColumn<QString>("member");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* member, const char* message) { QTest::newRow(message) << member << message; };
        row(R"("colour": 1)", "there is no key 'colour'");
        row(R"("frame": 1.5)", "frame: give a whole number");
        row(R"("removed": {})", "removed: give a list");
        row(R"("added": [{"source": "a", "shape": {"circle": [1, 2]}}])", "added: entry 1: shape: give a list of 3");
        row(R"("added": [{"source": "a", "shape": {"circle": [1, 2, -3]}}])", "r must be at least");
        row(R"("marks": [{"source": "a", "kind": "line", "shape": {"circle": [1, 2, 3]}}])", "marked with a segment");
        row(R"("dimensions": [{"source": "a", "quantity": "angle", "points": [[1, 2]]}])", "three for an angle");
        row(R"("parameters": {"blur": "soft"})", "parameters: blur");
    }

    static void saysWhatIsWrongAndWhere()
    {
        QFETCH(const QString, member);
        QFETCH(const QString, message);
        QString said;
        try {
            parseWork(R"({"format": "houghscope work", "version": 1, )" + member.toStdString() + "}");
        } catch (const ParamError& error) {
            said = error.what();
        }
        QVERIFY2(said.contains(message), qPrintable(said));
    }
};

QTEST_GUILESS_MAIN(WorkTest)
#include "work_test.moc"
