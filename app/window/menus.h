#pragma once

class QMainWindow;
class QToolBar;

namespace houghscope {

class TransportBar;
class ViewBar;

/// Places the controls' actions in the menus and on the bars.
void placeActions(QMainWindow& window, QToolBar& tools, ViewBar& views, TransportBar& transport);

} // namespace houghscope
