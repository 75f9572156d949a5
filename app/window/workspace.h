#pragma once

class QWidget;

namespace houghscope {

class Canvas;
class CanvasInput;
class Document;
class Findings;
class Notice;
class Session;

/// What the window's controls share. Each makes its actions as children of `window`, which places them.
struct Workspace {
    QWidget& window;
    Session& session;
    Document& document;
    Findings& findings;
    Canvas& canvas;
    CanvasInput& input;
    Notice& notice;
};

} // namespace houghscope
