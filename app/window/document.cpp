#include "app/window/document.h"

#include "core/error.h"
#include "core/param_table.h"
#include "ui/theme.h"

#include <QUndoStack>

namespace houghscope {
namespace {

/// A plan is for every part that comes before its camera, so its scale is either for all pictures or for none.
void settleScale(Edits& edits, const Edits& before)
{
    ScaleParams& scale = edits.params.scale;
    const ScaleParams& taught = edits.plan.params.scale;
    const bool isTaughtWithoutIt = edits.plan != before.plan && !taught.isSet() && !taught.markedOn.empty();
    if (isTaughtWithoutIt && scale.markedOn == taught.markedOn)
        scale = {{}, scale.unit};
    if (!scale.isSet() || (!edits.plan.isEmpty() && taught.isSet()))
        scale.markedOn.clear();
}

} // namespace

class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& description, Edits after)
        : QUndoCommand(description)
        , m_document(document)
        , m_gesture(document.m_gesture)
        , m_before(document.m_edits)
        , m_after(std::move(after))
    {
    }

    int id() const override { return m_gesture; }
    void undo() override { restore(m_before); }
    void redo() override { restore(m_after); }

    bool mergeWith(const QUndoCommand* next) override
    {
        m_after = static_cast<const Step*>(next)->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    void restore(const Edits& edits)
    {
        m_document.m_edits = edits;
        emit m_document.changed();
    }

    Document& m_document;
    int m_gesture;
    Edits m_before;
    Edits m_after;
};

Document::Document(const Params& params, const Plan& plan)
    : m_edits{params, {}, {}, {}, plan}
    , m_history(new QUndoStack(this))
{
}

void Document::apply(const QString& description, const std::function<void(Edits&)>& change)
{
    Edits edited = m_edits;
    try {
        change(edited);
        settleScale(edited, m_edits);
        // Without a scale, only the classes that were taught in pixels still mean anything.
        if (m_edits.params.scale.isSet() && !edited.params.scale.isSet())
            std::erase_if(edited.params.classes.examples, [](const ClassExample& one) { return !one.isInPixels; });
        validate(edited.params);
    } catch (const Error& error) {
        emit refused(error.what());
        return;
    }
    if (edited != m_edits)
        m_history->push(new Step(*this, description, std::move(edited)));
}

void Document::setParam(const QString& key, const QString& value)
{
    const ParamSpec& spec = paramSpec(key.toStdString());
    apply(toQt(spec.label), [&](Edits& edits) {
        Params& now = edits.params;
        spec.set(now, value.toStdString());
        if (key == "template" && now.of<Match>().templates.empty())
            now.find = now.find == kindSet<Match> ? Params().find : now.find & ~kindSet<Match>;
        // The size would otherwise be held against the next scale, which was not marked on that picture.
        if (!now.scale.isSet() && key != "calibrated-size")
            now.scale.pictureSize.reset();
        for (const ParamSpec& low : paramTable()) {
            if (isOutOfOrder(low, now))
                (&low == &spec ? paramSpec(low.notAbove) : low).set(now, spec.get(now));
        }
    });
}

void Document::hold(bool down)
{
    m_gesture = down ? ++m_gestureCount : -1;
}

} // namespace houghscope
