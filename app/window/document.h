#pragma once

#include "app/window/measuring/relation.h"
#include "app/window/tuning/marks.h"
#include "core/analyzer.h"

#include <QObject>

class QUndoStack;

namespace houghscope {

/// Everything that the user edits. Undo keeps whole copies, so a new field needs adding only here and to saved work.
struct Edits {
    Params params;
    Corrections corrections;
    Marks marks;
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    std::vector<Relation> relations = {};
    Plan plan = {}; ///< Its parameters are those that it was made under; `params` take their place when it is saved.

    bool operator==(const Edits&) const = default;
};

/// The edits and their history.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(const Params& params, const Plan& plan = {});

    const Edits& edits() const { return m_edits; }
    const Params& params() const { return m_edits.params; }
    QUndoStack& history() { return *m_history; }

    /// One step of the history, unless the parameters are invalid: then it is refused() and nothing changes.
    void apply(const QString& description, const std::function<void(Edits&)>& change);
    /// Takes the value as its flag would. One end of a range pushes the other along.
    void setParam(const QString& key, const QString& value);

    /// All edits from holding to letting go are one step.
    void hold(bool down);

signals:
    void changed();
    void refused(const QString& reason);

private:
    class Step;

    Edits m_edits;
    QUndoStack* m_history;
    int m_gesture = -1;
    int m_gestureCount = 0;
};

} // namespace houghscope
