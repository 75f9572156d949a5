#include "core/detections.h"
#include "core/export.h"
#include "core/labels.h"

#include <QJsonDocument>
#include <QTest>

using namespace houghscope;

namespace {

Result sampleResult()
{
    Result result;
    result.frame.size = {640, 480};
    result.frame.source = "a.png";
    result.kept = {{Line{120, 90, 311}, 80.04, Segment{{5, 120}, {320, 120}}},
                   {Segment{{0, 0}, {30, 40}}, 7},
                   {Circle{{200.31049, 99.62}, 40.05, 0.98, 0.12, 0.0123}, 41.25}};
    result.resolved.canny.high = 80;
    result.warnings = {"a warning"};
    return result;
}

Analysis plain(const Result& result)
{
    return finished(result, untracked(result.kept));
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    static void exportsJson()
    {
        QCOMPARE(
            exportFrame(ExportFormat::JsonLines, plain(sampleResult())),
            R"({"source": "a.png", "frame": 0, "time_s": 0, "width": 640, "height": 480, )"
            R"("lines": [{"rho": 120, "theta_deg": 90, "votes": 311, "x1": 5, "y1": 120, "x2": 320, "y2": 120, )"
            R"("significance": 80, "number": 1}], )"
            R"("segments": [{"x1": 0, "y1": 0, "x2": 30, "y2": 40, "significance": 7, "number": 1}], )"
            R"("circles": [{"x": 200.31, "y": 99.62, "r": 40.05, "score": 0.98, "residual": 0.12, "r_error": 0.0123, )"
            R"("significance": 41.3, "number": 1}], )"
            R"("ellipses": [], "arcs": [], "templates": [], "auto": {"canny-high": 80}, "warnings": ["a warning"]})"
            "\n");
    }

    static void exportsRealUnitsAndTracks()
    {
        Result result = sampleResult();
        result.params.scale.references = parseScaleReferences("0.5");
        result.resolved.scale = result.params.scale;
        result.params.track = true;
        const Shape smoothed = Circle{{200, 100}, 40, 1, 0, 0};
        const Analysis analysis =
            finished(result, {untracked(result.kept).at(1),
                              {{smoothed}, {smoothed.index(), 7}, 0, Track{result.kept[2].shape, {}}, {}},
                              {{smoothed}, {smoothed.index(), 8}, 0, Track{}, {}}});

        QCOMPARE(exportHeader(ExportFormat::Csv, result.params) + exportFrame(ExportFormat::Csv, analysis),
                 "source,frame,time_s,shape,x,y,r,score,residual,r_error,rho,theta_deg,votes,x1,y1,x2,y2,"
                 "diameter,length,unit,id,raw_x,raw_y,raw_r,raw_rho,raw_theta_deg,significance,number,"
                 "a,raw_a,b,raw_b,angle_deg,raw_angle_deg,a_error,b_error,"
                 "start_deg,raw_start_deg,sweep_deg,raw_sweep_deg,radius,added,"
                 "vx,vy,world_rho,world_theta_deg,world_x,world_y,world_r,world_vx,world_vy\n"
                 "a.png,0,0,segment,,,,,,,,,,0,0,30,40,,25,mm,,,,,,,7,1,,,,,,,,,,,,,,,,,,,,,,,\n"
                 "a.png,0,0,circle,200,100,40,1,0,0,,,,,,,,40,,mm,7,200.31,99.62,40.05,,,0,7,,,,,,,,,,,,,,,,,,,,,,,\n"
                 "a.png,0,0,circle,200,100,40,1,0,0,,,,,,,,40,,mm,8,,,,,,0,8,,,,,,,,,,,,,,,,,,,,,,,\n");

        const QJsonDocument json = QJsonDocument::fromJson(exportFrame(ExportFormat::JsonLines, analysis).c_str());
        QCOMPARE(json["circles"][0]["raw"]["r"].toDouble(), 40.05);
        QCOMPARE(json["circles"][1]["id"].toInt(), 8);
        QVERIFY(json["circles"][1]["raw"].isNull());
        QCOMPARE(json["scale"]["unit"].toString(), "mm");
    }

    static void namesStayTextInCsvWhichAlsoServesAsLabels()
    {
        Result result = sampleResult();
        result.frame.source = "=1+1,\"a\"\n.png";
        const std::string rows = exportFrame(ExportFormat::Csv, plain(result));
        QVERIFY(rows.starts_with("\"'=1+1,\"\"a\"\"\n.png\",0,0,line,"));
        const std::vector<LabelRow> labels = parseLabels(exportHeader(ExportFormat::Csv, result.params) + rows);
        const Labels shapes{Segment{{5, 120}, {320, 120}}, result.kept[1].shape, Circle{{200.31, 99.62}, 40.05}};
        QVERIFY(std::ranges::equal(labels, shapes, {}, &LabelRow::shape));
        QVERIFY(labels[0].kind == &kindOf(Line()));
        QCOMPARE(labels[0].source, result.frame.source);
    }

    static void namesStayTextInJson()
    {
        Result result = sampleResult();
        result.frame.source = "\"a\\\n\x01é\xff.png";
        const QJsonDocument json = QJsonDocument::fromJson(exportFrame(ExportFormat::JsonLines, plain(result)).c_str());
        QCOMPARE(json["source"].toString(), "\"a\\\n\x01é\ufffd.png");
    }
};

QTEST_GUILESS_MAIN(FormatsTest)
#include "formats_test.moc"
