#include "app/window/answers/count_controls.h"

#include "app/window/controls/tool_controls.h"
#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/session/session.h"
#include "core/error.h"
#include "core/param_table.h"
#include "core/preset.h"
#include "ui/canvas/sketch.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/form_dialog.h"
#include "ui/panels/notice.h"
#include "ui/widgets.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>

#include <algorithm>

namespace houghscope {
namespace {

QStringList classNames(const Analysis& analysis)
{
    QStringList names;
    for (const ClassCount& one : analysis.counts.classes)
        names << toQt(one.name);
    return names;
}

} // namespace

CountControls::CountControls(const Workspace& workspace, ToolControls& tools)
    : m_workspace(workspace)
    , m_tools(tools)
{
    QWidget* window = &workspace.window;
    Document& document = workspace.document;
    QAction* sort = makeAction(window, Action::AutoClasses, "&Sort by size and colour", Qt::SHIFT | Qt::Key_N);
    sort->setCheckable(true);
    connect(sort, &QAction::triggered, this, [this](bool on) {
        const bool isEmpty = m_workspace.findings.detections().empty();
        m_workspace.document.apply("Classes", [&](Edits& edits) {
            setParam(edits.params, "classes", on ? "auto" : "off");
            const KindSet closed = kindSet<Circle> | kindSet<Ellipse> | kindSet<Match>;
            if (on && (isEmpty || (edits.params.find & closed).none()))
                edits.params.find |= kindSet<Circle>;
        });
    });

    tools.addPicker({Action::TeachClass, "Teach a class by &example", Qt::SHIFT | Qt::Key_H,
                     "Click one shape of each class, to name it and give it a value"},
                    [this](const CanvasPoint& at) {
                        if (const std::optional<Detection> found = m_tools.detectionAt(at); found && found->appearance)
                            askForExample(*found);
                        else
                            m_workspace.notice.tell("Click inside a circle, an ellipse or a match.");
                    });
    // Shapes have an appearance only while classes are on.
    connect(findAction(*window, Action::TeachClass), &QAction::triggered, this, [&document] {
        if (!document.params().classes.isOn())
            document.setParam("classes", "auto");
    });
    QAction* move = makeAction(window, Action::MoveToClass, "&Move selected to a class…", Qt::SHIFT | Qt::Key_M,
                               "Move the selected shapes to another class");
    connect(move, &QAction::triggered, this, &CountControls::askToMove);
    connect(makeAction(window, Action::NameRegions, "Count in each &region…", {},
                       "Name the regions, and count the shapes in each"),
            &QAction::triggered, this, &CountControls::askForNames);
    tools.addPen({Action::Wells,
                  "Count in each &well",
                  {},
                  "Drag from the middle of the first well to that of the last, in the opposite corner"},
                 Figure::Line,
                 [this](const std::vector<Point>& points) { askForWells(toTenths(points[0]), toTenths(points[1])); });

    const auto display = [this, sort, move] {
        const std::vector<Detection>& selection = m_workspace.findings.selection();
        sort->setChecked(m_workspace.document.params().classes.isAuto);
        move->setEnabled(
            std::ranges::any_of(selection, [](const Detection& one) { return one.appearance.has_value(); }));
    };
    connect(&workspace.findings, &Findings::changed, this, display);
    display();
}

void CountControls::askForExample(const Detection& detection)
{
    const auto analysis = m_workspace.session.analysis();
    auto* dialog =
        new FormDialog(m_workspace.window, "Teach a class",
                       "Shapes of about this size and colour will be counted under this name. A value adds them up.");
    QLineEdit* name = dialog->addField("class-name", "Name");
    QLineEdit* value = dialog->addField("class-value", "Value");
    value->setPlaceholderText("none");
    dialog->ask([=, this, look = detection.appearance.value_or(Appearance())] {
        ClassExample example = classExampleOf(look, checkedName(name->text().toStdString()),
                                              FormDialog::numberIn(value, {}), analysis->result.resolved.scale.isSet());
        m_workspace.document.apply("Class", [&](Edits& edits) {
            ClassParams& classes = edits.params.classes;
            for (ClassExample& other : classes.examples) {
                if (other.name == example.name)
                    other.value = example.value = example.value ? example.value : other.value;
            }
            classes.isAuto = false;
            classes.examples.push_back(example);
        });
    });
}

void CountControls::askToMove()
{
    const auto analysis = m_workspace.session.analysis();
    auto* dialog = new FormDialog(
        m_workspace.window, "Move to a class",
        "This changes the selected shapes alone. To sort others like them too, teach the class by example.");
    auto* names = new QComboBox;
    names->setObjectName("class-name");
    names->setEditable(true);
    names->addItems(classNames(*analysis));
    dialog->addRow("Class", names);
    dialog->ask([=, this, selection = m_workspace.findings.selection()] {
        const std::string name = checkedName(names->currentText().toStdString());
        m_workspace.document.apply("Move to class", [&](Edits& edits) {
            for (const Detection& detection : selection)
                edits.corrections.reclassifications.push_back({analysis->result.frame.source, detection.shape, name});
        });
    });
}

void CountControls::askForNames()
{
    const std::vector<Region> regions = m_workspace.document.params().regions.included;
    if (regions.empty()) {
        findAction(m_workspace.window, Action::Rectangle)->trigger();
        m_workspace.notice.offer("Draw each region first.", "Then name them…", [this] { askForNames(); });
        return;
    }
    auto* dialog = new FormDialog(m_workspace.window, "Count in each region",
                                  "The shapes are counted in each region that has a name, in the order drawn.");
    std::vector<QLineEdit*> fields;
    for (const Region& region : regions) {
        const QString number = QString::number(fields.size() + 1);
        fields.push_back(dialog->addField("region-" + number, "Region " + number,
                                          region.name.empty() ? "region " + number : toQt(region.name)));
    }
    dialog->ask([this, fields, regions] {
        std::vector<Region> named = regions;
        for (std::size_t i = 0; i < named.size(); ++i)
            named[i].name = fields[i]->text().trimmed().isEmpty() ? "" : checkedName(fields[i]->text().toStdString());
        m_workspace.document.apply("Name regions", [&](Edits& edits) { edits.params.regions.included = named; });
    });
}

void CountControls::askForWells(Point first, Point last)
{
    auto* dialog = new FormDialog(m_workspace.window, "Count in each well", "How many wells has the plate?");
    QLineEdit* rows = dialog->addField("rows", "Rows", "2");
    QLineEdit* columns = dialog->addField("columns", "Columns", "3");
    dialog->ask([=, this] {
        const auto countIn = [](QLineEdit* field) { return FormDialog::numberIn(field, {}).value_or(0); };
        const QString wells = QString("%1x%2:%3,%4,%5,%6")
                                  .arg(countIn(rows))
                                  .arg(countIn(columns))
                                  .arg(first.x)
                                  .arg(first.y)
                                  .arg(last.x)
                                  .arg(last.y);
        const Params params = changed({}, {{"wells", wells.toStdString()}});
        m_workspace.document.apply("Wells", [&](Edits& edits) { edits.params.wells = params.wells; });
        m_tools.putDown();
    });
}

} // namespace houghscope
