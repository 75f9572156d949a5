#pragma once

#include "app/window/launch.h"
#include "app/window/main_window.h"
#include "app/window/session/messages.h"
#include "core/text.h"

#include <QTemporaryDir>

class QSlider;

namespace houghscope::test {

/// Waits as long as a slow, loaded machine needs to compile kernels. Throws if the condition never holds.
void waitUntil(const std::function<bool()>& condition, const char* what);

/// The plain view, and parameters from flags such as "--find lines --blur 3".
WindowOptions windowOptions(const QString& flags = {});

/// The real window, worked through its widgets as a user would. A step that cannot be done throws.
class Driver {
public:
    /// Opens the picture if there is one, and otherwise what the options say. Does not wait for it.
    explicit Driver(WindowOptions options, const QImage& picture = {}, QSettings* settings = nullptr);
    ~Driver();

    MainWindow& window() { return *m_window; }
    const Workspace& workspace() const { return m_window->workspace(); }
    const Result& result() const;
    const Params& params() const;
    QString path(const QString& name) const { return m_folder.filePath(name); }
    QString textOf(const QString& name) const
    {
        return QString::fromStdString(readSmallFile(path(name).toStdString()));
    }

    /// Waits until the window shows all that was asked for.
    void settle() const;
    void waitForFrame(std::int64_t index) const;

    template <typename T>
    T& find(const QString& name = {}, const QObject* parent = nullptr) const
    {
        T* found = (parent ? parent : m_window.get())->findChild<T*>(name);
        if (!found)
            throw std::runtime_error("the window has no " + name.toStdString());
        return *found;
    }

    /// The editor of this type in a parameter's row, unfolded.
    template <typename T>
    T& editor(const QString& key, const QString& name = {}) const
    {
        return find<T>(name, &row(key));
    }

    QString text(const QString& labelName) const;
    QString notice() const;
    /// The canvas with its overlays, but without a notice.
    QImage canvas() const;
    /// Whether something of this colour is painted within three pixels of a point of a pane's picture.
    bool shows(const QColor& color, Point point, std::size_t pane = 0) const;
    /// Where a point of a pane's picture is on the canvas.
    QPoint at(Point point, std::size_t pane = 0) const;

    /// These settle afterwards.
    void trigger(const QString& action) const;
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    void click(Point point, std::size_t pane = 0) const;
    void hover(Point point, std::size_t pane = 0) const;
    void drag(Point from, Point to, std::size_t pane = 0) const;
    void type(const QString& key, const QString& text) const;
    /// In several moves, to a share of its length. `whileHeld` is called before letting go.
    void drag(QSlider& slider, double share, const std::function<void()>& whileHeld = {}) const;
    /// Answers the file dialog that the action opens.
    void choose(const QString& action, const QString& file) const;
    void drop(const QString& file) const;
    /// Waits for a question, presses the button whose text holds this, and returns the question.
    QString answer(const QString& button) const;

private:
    QWidget& row(const QString& key) const;

    QTemporaryDir m_folder;
    std::unique_ptr<MainWindow> m_window;
};

/// Types into the open dialog's fields, with Tab between them and Enter at the end.
void fillIn(Driver& driver, const QStringList& texts);

/// Call from a suite's initMain().
void prepareApplication();

} // namespace houghscope::test
