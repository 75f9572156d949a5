#include "app/window/tuning/template_controls.h"

#include "app/window/controls/file_dialogs.h"
#include "app/window/controls/tool_controls.h"
#include "app/window/document.h"
#include "app/window/session/player.h"
#include "app/window/session/session.h"
#include "core/calibration.h"
#include "core/error.h"
#include "core/kind.h"
#include "core/pipeline.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/notice.h"
#include "ui/panels/param_panel.h"
#include "ui/panels/template_row.h"
#include "ui/widgets.h"

#include <QAction>
#include <QFileInfo>
#include <QRegularExpression>
#include <QtMath>

#include <algorithm>

namespace houghscope {
namespace {

template <typename IsMasked>
void mask(Plane<Rgba>& pixels, const IsMasked& isMasked)
{
    for (int y = 0, i = 0; y < pixels.size.height; ++y) {
        for (int x = 0; x < pixels.size.width; ++x, ++i) {
            if (pixels.values[i].alpha == 0 || isMasked(Point{1.0 * x, 1.0 * y}))
                pixels.values[i].alpha = maskedAlpha;
        }
    }
}

} // namespace

StoredPicture cutOut(const Result& result, const Region& region)
{
    std::vector<Point> corners = region.points;
    if (region.shape != Region::Shape::Polygon)
        corners.insert(corners.end(), {{corners[0].x, corners[1].y}, {corners[1].x, corners[0].y}});
    const Warp crop = croppedWarp(searchingWarp(result.resolved, result.frame.size), corners);
    Plane<Rgba> pixels = warpedPicture(result.frame, crop);
    if (region.shape == Region::Shape::Polygon || !result.resolved.scale.plane.empty())
        mask(pixels,
             [&, toPicture = crop.fromPicture.inverse()](Point at) { return !contains(region, toPicture(at)); });
    return StoredPicture(pixels);
}

TemplateControls::TemplateControls(const Workspace& workspace, ToolControls& tools, ParamPanel& panel)
    : m_workspace(workspace)
    , m_tools(tools)
{
    tools.addPen(
        {Action::Teach, "&Box round one thing", Qt::Key_J, "Drag a box round one thing, to find all the others"},
        Figure::Rectangle, [this](const std::vector<Point>& points) { teach({Region::Shape::Rectangle, points}); });
    tools.addPen({Action::TeachPolygon, "&Polygon round one thing", Qt::SHIFT | Qt::Key_J,
                  "Click round one thing, and the last corner twice, to find all the others"},
                 Figure::Polygon,
                 [this](const std::vector<Point>& points) { teach({Region::Shape::Polygon, points}); });
    tools.addBrush({Action::RubOut, "&Rub out a part of it", Qt::ALT | Qt::Key_J,
                    "Draw over the parts of any match's outline that do not belong to the thing"},
                   [this](const CanvasPoint& at, bool starts) { rub(at, starts); });
    for (const Action::Id name : {Action::Teach, Action::TeachPolygon, Action::RubOut})
        connect(findAction(workspace.window, name), &QAction::triggered, this,
                [this] { m_workspace.session.player().setPlaying(false); });
    connect(makeAction(&workspace.window, Action::LoadTemplate, "&Load a picture of one…", {},
                       "Load a picture of the thing to find"),
            &QAction::triggered, this, [this] {
                askToOpen(
                    m_workspace, "Load a template", "Pictures (*." + inputExtensions().join(" *.") + ")",
                    [this](const QString& path) {
                        try {
                            add({QFileInfo(path).completeBaseName().replace(';', ',').replace('=', '-').toStdString(),
                                 StoredPicture::parse(path.toStdString())});
                        } catch (const Error& error) {
                            m_workspace.notice.warn(error.what(), Notice::Topic::Edit);
                        }
                    });
            });
    panel.findChild<TemplateRow*>()->placeActions(workspace.window);

    m_soon.setSingleShot(true);
    m_soon.callOnTimeout(this, &TemplateControls::keepRubbed);
    connect(&workspace.input, &CanvasInput::released, this, [this] {
        if (m_soon.isActive())
            keepRubbed();
        if (std::exchange(m_rubbing, std::nullopt))
            m_workspace.document.hold(false);
    });
}

void TemplateControls::teach(const Region& region)
{
    const std::vector<Template>& known = m_workspace.document.params().of<Match>().templates;
    std::string name;
    for (int number = 1; name.empty() || std::ranges::count(known, name, &Template::name) > 0; ++number)
        name = "thing " + std::to_string(number);
    add({name, cutOut(m_workspace.session.analysis()->result, region)});
}

void TemplateControls::add(Template taught)
{
    const auto withIt = [taught = std::move(taught)](Params params) {
        std::vector<Template>& templates = params.of<Match>().templates;
        // Lines and circles would only clutter the first sight of it.
        params.find = params.find[kindIndex<Match>] ? params.find : kindSet<Match>;
        templates.push_back(taught);
        return params;
    };
    const auto learn = [withIt](Pipeline& pipeline, const LiveAnalysis& last) {
        pipeline.run(last.result.frame, withIt(last.result.params));
    };
    m_workspace.session.post(
        {learn,
         [this, withIt](const QString& error) {
             if (!error.isEmpty()) {
                 m_workspace.notice.warn(QString(error).replace(QRegularExpression("^template: '[^']*'"), "That"),
                                         Notice::Topic::Edit);
                 return;
             }
             m_tools.putDown();
             m_workspace.document.apply("Template", [&](Edits& edits) { edits.params = withIt(edits.params); });
         },
         true});
}

void TemplateControls::rub(const CanvasPoint& at, bool starts)
{
    constexpr double brushRadius = 1.3 * clickTolerance;
    if (starts) {
        const Result& result = m_workspace.session.analysis()->result;
        const std::vector<Match> matches = result.shapes<Match>();
        const auto nearest = std::ranges::min_element(
            matches, {}, [&](const Match& one) { return distance(one.centre, at.point) / one.radius; });
        if (nearest == matches.end() || result.params != m_workspace.document.params())
            return;
        const Homography toSearched = searchingWarp(result.resolved, result.frame.size).fromPicture;
        const auto match = std::get<Match>(kindOf(*nearest).mapped(*nearest, toSearched));
        const Plane<Rgba> pixels = result.params.of<Match>().templates.at(match.model).picture.pixels();
        const Point middle{(pixels.size.width - 1) / 2.0, (pixels.size.height - 1) / 2.0};
        m_rubbing = {static_cast<std::size_t>(match.model),
                     Homography::similarity(1, 0, middle) *
                         Homography::similarity(match.scale, match.angleDeg, match.centre).inverse() * toSearched,
                     pixels};
        m_workspace.document.hold(true);
    }
    if (!m_rubbing)
        return;
    const Point centre = m_rubbing->fromPicture(at.point);
    const double radius = brushRadius / at.pane.scale() * m_rubbing->fromPicture.scaleAt(at.point);
    Plane<Rgba>& pixels = m_rubbing->pixels;
    for (int y = std::max(0, qCeil(centre.y - radius)); y < std::min<double>(pixels.size.height, centre.y + radius);
         ++y) {
        for (int x = std::max(0, qCeil(centre.x - radius)); x < std::min<double>(pixels.size.width, centre.x + radius);
             ++x) {
            std::uint8_t& alpha = pixels.values[y * pixels.size.width + x].alpha;
            alpha = distance({1.0 * x, 1.0 * y}, centre) <= radius ? std::min(alpha, maskedAlpha) : alpha;
        }
    }
    m_soon.start(0);
}

void TemplateControls::keepRubbed()
{
    m_soon.stop();
    m_workspace.document.apply("Rub out", [&](Edits& edits) {
        if (std::vector<Template>& templates = edits.params.of<Match>().templates;
            m_rubbing && m_rubbing->model < templates.size())
            templates[m_rubbing->model].picture = StoredPicture(m_rubbing->pixels);
    });
}

} // namespace houghscope
