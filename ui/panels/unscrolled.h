#pragma once

#include <QWheelEvent>

namespace houghscope {

/// Leaves the wheel to the panel, unless it has the focus.
template <typename Editor>
class Unscrolled : public Editor {
public:
    Unscrolled() { this->setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override
    {
        if (this->hasFocus())
            Editor::wheelEvent(event);
        else
            event->ignore();
    }
};

} // namespace houghscope
