#include "app/window/measuring/inspect_controls.h"

#include "app/io/files.h"
#include "app/window/controls/file_dialogs.h"
#include "app/window/controls/panel_controls.h"
#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/measuring/check_dialog.h"
#include "app/window/session/session.h"
#include "core/measuring.h"
#include "core/verdicts.h"
#include "ui/overlay/captions.h"
#include "ui/panels/notice.h"
#include "ui/widgets.h"

#include <QAction>

namespace houghscope {
namespace {

constexpr const char* planFilter = "Inspection plans (*.json)";

InspectPanel::Row rowOf(const Relation& relation, const std::vector<Dimension>& dimensions)
{
    const QString name = relation.quantity ? toQt(keyOf(*relation.quantity)) : "intersection";
    return {capitalised(name), dimensions.empty() ? "not found" : dimensions.front().label};
}

QString detailsOf(const Check& check, const Plan& plan)
{
    QStringList names;
    for (const std::size_t f : check.features)
        names << toQt(plan.features.at(f).name);
    return "The " + toQt(keyOf(check.quantity)) + " of " + names.join(" and ") +
           (check.min ? QString(", at least %1").arg(*check.min) : "") +
           (check.max ? QString(", at most %1").arg(*check.max) : "");
}

InspectPanel::Row rowOf(const CheckResult& outcome, const Plan& plan, const ScaleParams& scale)
{
    const std::optional<Measurement>& measured = outcome.measurement;
    return {toQt(outcome.check.name), measured ? valueText(outcome.check.quantity, *measured, scale) : "not found",
            outcome.passes ? Grade::Pass : Grade::Fail, detailsOf(outcome.check, plan)};
}

/// What the verdict leaves unsaid: why checks failed, or what to do about it.
QString remarksOn(const Inspection& inspection, const Plan& plan, const Result& result)
{
    const ScaleParams& scale = result.resolved.scale;
    if (sizeUnit(scale) != sizeUnit(plan.params.scale) && inspection.part == Presence::Absent)
        return "The plan is in " + sizeUnit(plan.params.scale) + ", but this picture is measured in " +
               sizeUnit(scale) + ".";
    if (gradeOf(inspection) != Grade::Fail)
        return {};
    if (inspection.part != Presence::Found)
        return inspection.otherPart ? "If that is no part, draw an exclusion over it." : "";
    const bool mayBeGamma = !result.params.cameraGamma &&
                            std::ranges::count(inspection.checks, FailReason::InDoubt, &CheckResult::reason) > 0;
    return reasonsText(inspection) + (mayBeGamma ? ". Setting Camera gamma may settle it." : "");
}

} // namespace

InspectControls::InspectControls(const Workspace& workspace, ToolControls& tools, PointPicker& picker,
                                 PanelControls& panels)
    : m_workspace(workspace)
    , m_tools(tools)
    , m_panel(new InspectPanel)
{
    panels.addPanel(Action::Inspect, "Inspect", Qt::Key_F4, scrolling(m_panel));
    addTools(picker);
    addActions();
    m_panel->placeActions(workspace.window);

    Findings& findings = workspace.findings;
    connect(&findings, &Findings::annotating, this, [this](Overlay& overlay) {
        std::vector<InspectPanel::Row> rows;
        showChecks(overlay, rows);
        showDimensions(overlay, rows);
        showOffers(overlay);
        m_panel->setKept(rows);
        enableActions();
    });
    connect(&workspace.document, &Document::changed, &findings, &Findings::rebuild);
    connect(m_panel, &InspectPanel::currentChanged, &findings, &Findings::rebuild, Qt::QueuedConnection);
    connect(m_panel, &InspectPanel::offerActivated, &action(Action::AddCheck), &QAction::trigger);
    connect(m_panel, &InspectPanel::keptActivated, &action(Action::EditCheck), &QAction::trigger);
    connect(m_panel, &InspectPanel::deletePressed, &action(Action::DeleteCheck), &QAction::trigger);
    connect(&workspace.session, &Session::sourceChanged, this, [this] {
        m_chosen.clear();
        m_tally.reset();
    });
    enableActions();
}

void InspectControls::addTools(PointPicker& picker)
{
    m_tools.addPicker({Action::Relate, "Measure s&hapes", Qt::Key_B,
                       "Click a shape to measure it, and another to measure between them"},
                      [this](const CanvasPoint& at) { choose(at); });
    connect(&action(Action::Relate), &QAction::toggled, this, [this](bool inHand) {
        m_chosen.clear();
        if (inHand)
            showPanel();
        m_workspace.findings.select(std::nullopt);
    });
    const auto keeping = [this](Quantity quantity) {
        return [this, quantity](const std::vector<Point>& points) { keep({quantity, {}, points}); };
    };
    picker.addTool(
        {Action::Ruler, "R&uler", Qt::SHIFT | Qt::Key_R, "Click two points; they snap to centres, crossings and ends"},
        2, keeping(Quantity::Distance));
    picker.addTool({Action::Protractor, "Protr&actor", Qt::SHIFT | Qt::Key_P,
                    "Click a point on one arm, the vertex, and a point on the other arm"},
                   3, keeping(Quantity::Angle));
}

void InspectControls::addActions()
{
    const auto add = [this](const Action& name, const QString& text, const QKeySequence& keys, const QString& help,
                            auto act) {
        connect(makeAction(&m_workspace.window, name, text, keys, help), &QAction::triggered, this, act);
    };
    add(Action::KeepDimension, "&Keep as a dimension", {}, "Keep this measurement on the picture", [this] {
        m_chosen.clear();
        keep(m_offers.at(m_panel->currentOffer()));
    });
    add(Action::AddCheck, "Add &check…", Qt::SHIFT | Qt::Key_C, "Name this measurement and give it limits",
        &InspectControls::addCheck);
    add(Action::EditCheck, "&Limits…", {}, "Change the selected check's name and limits", &InspectControls::editCheck);
    add(Action::DeleteCheck, "&Delete", {}, "Delete the selected check or dimension", &InspectControls::deleteCurrent);
    add(Action::Reference, "&Whole outline", {},
        "Take this picture for a good part, and fail any that has gained or lost an edge against it", [this](bool on) {
            const auto analysis = m_workspace.session.analysis();
            m_workspace.document.apply("Reference", [&](Edits& edits) {
                edits.plan.reference =
                    on && analysis ? std::optional(StoredPicture(analysis->result.frame)) : std::nullopt;
            });
        });
    action(Action::Reference).setCheckable(true);
    add(Action::NewPlan, "&New plan", {}, "Drop all checks",
        [this] { m_workspace.document.apply("New plan", [](Edits& edits) { edits.plan = {}; }); });
    add(Action::OpenPlan, "&Open plan…", {}, "Open a plan, with its parameters", &InspectControls::openPlan);
    add(Action::SavePlan, "&Save plan…", Qt::CTRL | Qt::SHIFT | Qt::Key_S,
        "Save the checks with the parameters, lens and plane", &InspectControls::savePlan);
}

QAction& InspectControls::action(const Action& name) const
{
    return *findAction(m_workspace.window, name);
}

void InspectControls::showPanel() const
{
    if (QAction& toggle = action(Action::Inspect); !toggle.isChecked() && !m_workspace.window.isFullScreen())
        toggle.trigger();
}

void InspectControls::choose(const CanvasPoint& at)
{
    const std::optional<Detection> found = m_tools.detectionAt(at);
    if (!found || m_chosen.size() == 2)
        m_chosen.clear();
    if (found && std::erase_if(m_chosen, [&](const Detection& one) { return one.id == found->id; }) == 0)
        m_chosen.push_back(*found);
    m_workspace.findings.rebuild();
}

void InspectControls::keep(Relation relation)
{
    relation.source = m_workspace.session.source().name.toStdString();
    m_workspace.document.apply("Dimension", [&](Edits& edits) { edits.relations.push_back(relation); });
}

void InspectControls::addCheck()
{
    // A video may play on while the dialog is open.
    const auto analysis = m_workspace.session.analysis();
    const Relation offer = m_offers.at(m_panel->currentOffer());
    const std::optional<Measurement> now = measure(offer, analysis->result);
    if (!now || !offer.quantity)
        return;
    const Plan& plan = m_workspace.document.edits().plan;
    const ScaleParams& scale = analysis->result.resolved.scale;
    const auto take = [this, analysis, offer](const Check& check) {
        std::vector<Identity> ids(offer.shapes.size());
        std::ranges::transform(offer.shapes, ids.begin(), &Detection::id);
        Plan taught = m_workspace.document.edits().plan;
        const bool wasSymmetric = taught.isSymmetric;
        taught.params = analysis->result.resolved;
        if (taught.isEmpty())
            taught.reference = StoredPicture(analysis->result.frame);
        teach(taught, check, ids, *analysis);
        m_chosen.clear();
        m_workspace.document.apply("Check", [&](Edits& edits) { edits.plan = taught; });
        if (taught.isSymmetric && !wasSymmetric)
            m_workspace.notice.tell(
                "This part looks the same turned round, so it is taken the way that is least turned.");
    };
    askForCheck(m_workspace.window, suggestedCheck(*offer.quantity, *now, plan, scale), now, plan, scale, take);
}

void InspectControls::editCheck()
{
    const Plan& plan = m_workspace.document.edits().plan;
    const auto row = static_cast<std::size_t>(m_panel->currentKept());
    askForCheck(m_workspace.window, plan.checks.at(row),
                m_inspection ? m_inspection->checks.at(row).measurement : std::nullopt, plan, plan.params.scale,
                [this, row](const Check& check) {
                    m_workspace.document.apply("Limits", [&](Edits& edits) { edits.plan.checks.at(row) = check; });
                });
}

void InspectControls::deleteCurrent()
{
    m_workspace.document.apply("Delete", [this, row = m_panel->currentKept()](Edits& edits) {
        std::vector<Check>& checks = edits.plan.checks;
        if (row >= std::ssize(checks))
            edits.relations.erase(edits.relations.begin() +
                                  static_cast<std::ptrdiff_t>(m_listed.at(row - checks.size())));
        else if (checks.size() > 1)
            checks.erase(checks.begin() + row);
        else
            edits.plan = {};
    });
}

void InspectControls::openPlan()
{
    askToOpen(m_workspace, "Open plan", planFilter, [this](const QString& path) {
        m_workspace.document.apply("Open plan", [&](Edits& edits) {
            edits.plan = loadPlan(path.toStdString());
            edits.params = edits.plan.params;
        });
        showPanel();
    });
}

void InspectControls::savePlan()
{
    askToSave(m_workspace, "Save plan", {planFilter}, "-plan.json", [this](const QString& path) {
        Plan plan = m_workspace.document.edits().plan;
        plan.params = m_workspace.document.params();
        plan.name.clear(); // It goes by its file's.
        seekFeatures(plan);
        saveAndReport(m_workspace, path, [&] { saveFile(path, formatPlan(plan)); });
    });
}

void InspectControls::showOffers(Overlay& overlay)
{
    const Analysis& analysis = *m_workspace.session.analysis();
    m_offers = !m_chosen.empty() && follow(m_chosen, analysis) ? relationsOf(m_chosen, analysis.result)
                                                               : std::vector<Relation>();
    std::vector<std::vector<Dimension>> drawn;
    std::vector<InspectPanel::Row> rows;
    rows.reserve(m_offers.size());
    for (const Relation& offer : m_offers)
        rows.push_back(rowOf(offer, drawn.emplace_back(dimensionsOf(offer, analysis.result))));
    const std::array hints{
        "Click a shape on the picture.",
        "Click a second shape to measure between the two, or use one of these:", "Between the two shapes:"};
    m_panel->setOffers(rows, action(Action::Relate).isChecked() ? hints.at(m_chosen.size())
                                                                : "Take Measure shapes, for one shape or between two.");
    if (!drawn.empty())
        std::ranges::copy(drawn.at(m_panel->currentOffer()), std::back_inserter(overlay.dimensions));
    for (OverlayItem& item : overlay.items) {
        if (std::ranges::count(m_chosen, item.shape, &Detection::shape) > 0)
            item.emphasis = Emphasis::Selected;
    }
}

void InspectControls::showChecks(Overlay& overlay, std::vector<InspectPanel::Row>& rows)
{
    const Plan& plan = m_workspace.document.edits().plan;
    if (plan.isEmpty()) {
        m_inspection.reset();
        m_panel->setVerdict("No checks yet", Grade::None);
        m_panel->setRemarks({}, {});
        return;
    }
    const Analysis& analysis = *m_workspace.session.analysis();
    const ScaleParams& scale = analysis.result.resolved.scale;
    if (const LiveAnalysis& live = *m_workspace.session.analysis();
        plan.reference && (live.plan != plan || !live.inspection)) {
        m_inspection.reset();
        m_panel->setVerdict(live.planFault.isEmpty() ? "Comparing…" : "No verdict", Grade::None);
        m_panel->setRemarks(live.planFault, {});
        for (const Check& check : plan.checks)
            rows.push_back({toQt(check.name), {}, Grade::None, detailsOf(check, plan)});
        return;
    }
    Inspection& inspection =
        m_inspection.emplace(plan.reference && analysis.inspection ? *analysis.inspection : inspect(analysis, plan));
    const QString tally = isStream(m_workspace.session.source().kind) ? countPart(analysis.result, inspection) : "";
    overlay.add(inspection, scale);
    m_panel->setVerdict(overlay.verdict, overlay.grade);
    m_panel->setRemarks(remarksOn(inspection, plan, analysis.result), tally);
    for (const CheckResult& outcome : inspection.checks)
        rows.push_back(
            inspection.isWaiting
                ? InspectPanel::Row{toQt(outcome.check.name), {}, Grade::None, detailsOf(outcome.check, plan)}
                : rowOf(outcome, plan, scale));
}

QString InspectControls::countPart(const Result& result, Inspection& inspection)
{
    const Plan& plan = m_workspace.document.edits().plan;
    if (!m_tally || m_tally->plan != plan || result.frame.index < m_tally->frame)
        m_tally = Tally{{}, plan};
    // A frame is drawn again whenever the selection or a slider changes.
    if (std::exchange(m_tally->frame, result.frame.index) != result.frame.index)
        m_tally->parts.add(result, inspection);
    inspection.isWaiting = !inspection.isInView;
    return toQt(m_tally->parts.text());
}

void InspectControls::showDimensions(Overlay& overlay, std::vector<InspectPanel::Row>& rows)
{
    if (const std::vector<Relation>& kept = m_workspace.document.edits().relations; kept != m_kept) {
        std::vector<Relation> followed = kept;
        for (Relation& relation : followed) {
            if (const auto old = std::ranges::find(m_kept, relation); old != m_kept.end())
                relation = m_followed[old - m_kept.begin()];
        }
        m_kept = kept;
        m_followed = std::move(followed);
    }
    const Analysis& analysis = *m_workspace.session.analysis();
    m_listed.clear();
    for (std::size_t i = 0; i < m_followed.size(); ++i) {
        Relation& relation = m_followed[i];
        if (relation.source != m_workspace.session.source().name.toStdString())
            continue;
        const auto drawn =
            follow(relation.shapes, analysis) ? dimensionsOf(relation, analysis.result) : std::vector<Dimension>();
        std::ranges::copy(drawn, std::back_inserter(overlay.dimensions));
        rows.push_back(rowOf(relation, drawn));
        m_listed.push_back(i);
    }
}

void InspectControls::enableActions() const
{
    const int offer = m_panel->currentOffer();
    const int kept = m_panel->currentKept();
    const auto checks = std::ssize(m_workspace.document.edits().plan.checks);
    // A position is only of a part, against its plan.
    action(Action::KeepDimension).setEnabled(offer >= 0 && m_offers.at(offer).quantity != Quantity::Position);
    action(Action::AddCheck).setEnabled(offer >= 0 && m_offers.at(offer).quantity);
    action(Action::EditCheck).setEnabled(kept >= 0 && kept < checks);
    action(Action::DeleteCheck).setEnabled(kept >= 0);
    const Plan& plan = m_workspace.document.edits().plan;
    action(Action::Reference).setChecked(plan.reference.has_value());
    action(Action::NewPlan).setEnabled(!plan.isEmpty());
    action(Action::SavePlan).setEnabled(!plan.isEmpty());
}

} // namespace houghscope
