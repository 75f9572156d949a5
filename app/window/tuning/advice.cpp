#include "app/window/tuning/advice.h"

#include "app/window/document.h"
#include "app/window/session/session.h"
#include "core/kind.h"
#include "core/pipeline.h"

#include <QStatusBar>
#include <QToolButton>

#include <algorithm>

namespace houghscope {
namespace {

using namespace std::chrono_literals;

bool missesOvals(const Params& params)
{
    return params.find[kindIndex<Circle>] && !params.find[kindIndex<Ellipse>];
}

} // namespace

const ParamSpec* limitNamedBy(const std::string& warning)
{
    const auto named = std::ranges::find_if(paramTable(), [&](const ParamSpec& spec) {
        return warning.ends_with("raise " + std::string(spec.key) + " for more");
    });
    return named == paramTable().end() ? nullptr : &*named;
}

Advice::Advice(const Workspace& workspace, QStatusBar& bar)
    : m_workspace(workspace)
    , m_button(new QToolButton)
{
    m_button->setObjectName("advice");
    m_button->setProperty("role", "framed");
    m_button->setFocusPolicy(Qt::TabFocus);
    bar.insertWidget(2, m_button);
    m_button->hide();
    connect(m_button, &QToolButton::clicked, this, [this] {
        m_workspace.document.apply("Show more",
                                   [this](Edits& edits) { edits.params = changed(edits.params, m_remedy); });
    });
    m_rest.setSingleShot(true);
    m_rest.callOnTimeout(this, &Advice::countOvals);
    connect(&workspace.session, &Session::analysed, this, [this] {
        m_rest.start(1s);
        display();
    });
}

void Advice::display()
{
    const Result& result = m_workspace.session.analysis()->result;
    m_remedy.clear();
    if (m_ovals > 0 && missesOvals(result.params) && m_counted == std::pair(result.frame.source, result.frame.index)) {
        m_remedy = {{"find", paramSpec("find").get(result.params) + ",ellipses"}};
        m_button->setText(QString("Ellipses would find %1 more").arg(m_ovals));
    }
    for (const std::string& warning : result.warnings) {
        if (const ParamSpec* limit = limitNamedBy(warning);
            limit != nullptr && limit->get(result.params) == limit->get({})) {
            m_remedy = {{limit->key, "0"}};
            m_button->setText("Show all");
        }
    }
    m_button->setVisible(!m_remedy.empty());
}

/// Once for a picture that stands still.
void Advice::countOvals()
{
    // Odds of ten to one, and about as round as a ball or a coin that is seen askew.
    constexpr double minSignificance = 10;
    constexpr double minAxisRatio = 0.5;
    Session& session = m_workspace.session;
    const Result& result = session.analysis()->result;
    const std::pair shown(result.frame.source, result.frame.index);
    if (session.isPlaying() || !session.isIdle() || session.source().kind == SourceKind::Scene ||
        !missesOvals(result.params) || m_counted == shown)
        return;
    const auto count = std::make_shared<int>();
    const auto work = [count](Pipeline& pipeline, const LiveAnalysis& last) {
        Params params = last.result.params;
        params.find = kindSet<Circle, Ellipse>;
        double widths = 0;
        const std::vector<Circle> circles = last.result.shapes<Circle>();
        for (const Candidate& found : pipeline.run(last.result.frame, params).kept) {
            const auto* oval = std::get_if<Ellipse>(&found.shape);
            const auto isIt = [&](const Circle& circle) {
                return distance(circle.centre, oval->centre) < oval->b && circle.radius > oval->b / 2 &&
                       circle.radius < 2 * oval->a;
            };
            if (oval != nullptr && found.significance >= minSignificance && oval->b >= minAxisRatio * oval->a &&
                std::ranges::none_of(circles, isIt)) {
                ++*count;
                widths += 2 * oval->b;
            }
        }
        // A letter or two in a picture are not what it is of.
        if (10 * widths < std::min(last.result.frame.size.width, last.result.frame.size.height))
            *count = 0;
    };
    session.post({work,
                  [this, count, shown](const QString& /*error*/) {
                      m_counted = shown;
                      m_ovals = *count;
                      display();
                  },
                  true});
}

} // namespace houghscope
