#include "tests/window/driver.h"

#include "app/window/document.h"
#include "app/window/session/session.h"
#include "core/param_table.h"
#include "ui/canvas/canvas.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/panels/notice.h"
#include "ui/panels/param_panel.h"
#include "ui/present/display.h"
#include "ui/theme.h"

#include <QAbstractSpinBox>
#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QSlider>
#include <QStandardPaths>
#include <QTest>
#include <QToolButton>

namespace houghscope::test {
namespace {

/// QTest's own would move the real pointer, whose events come late.
void sendMove(QWidget& widget, QPoint position, Qt::MouseButtons buttons)
{
    QMouseEvent move(QEvent::MouseMove, position, widget.mapToGlobal(position), Qt::NoButton, buttons, {});
    QCoreApplication::sendEvent(&widget, &move);
}

} // namespace

void waitUntil(const std::function<bool()>& condition, const char* what)
{
    if (!QTest::qWaitFor(condition, 240'000))
        throw std::runtime_error(std::string("gave up waiting for ") + what);
}

WindowOptions windowOptions(const QString& flags)
{
    WindowOptions options;
    options.present = PresentMode::Raster;
    options.device.cacheFolder =
        QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation).toStdString() + "/houghscope/kernels";
    const QStringList words = flags.split(' ', Qt::SkipEmptyParts);
    for (qsizetype i = 0; i < words.size(); i += 2)
        paramSpec(words[i].mid(2).toStdString())
            .set(options.params ? *options.params : options.params.emplace(), words[i + 1].toStdString());
    return options;
}

Driver::Driver(WindowOptions options, const QImage& picture, QSettings* settings)
{
    if (!picture.isNull()) {
        picture.save(path("picture.png"));
        options.input = path("picture.png").toStdString();
    }
    if (qApp->styleSheet().isEmpty())
        applyTheme();
    m_window = std::make_unique<MainWindow>(options, settings);
    // Away from the real pointer, which rests in the middle of the screen and would hover.
    QCursor::setPos(1900, 1190);
    m_window->move(0, 0);
    m_window->show();
    m_window->activateWindow();
    if (!QTest::qWaitForWindowActive(m_window.get(), 60'000))
        throw std::runtime_error("the window did not appear");
}

Driver::~Driver() = default;

const Result& Driver::result() const
{
    return workspace().session.analysis()->result;
}

const Params& Driver::params() const
{
    return workspace().document.params();
}

void Driver::settle() const
{
    const Session& session = workspace().session;
    const QAction& cancelSearch = find<QAction>("cancel-search");
    // Handling one answer may ask for more.
    for (int round = 0; round < 2; ++round) {
        QCoreApplication::processEvents();
        waitUntil(
            [&] {
                return session.analysis() && !cancelSearch.isEnabled() &&
                       (session.isPlaying() ? result().params == session.request().params : session.isIdle());
            },
            "a result");
    }
    QCoreApplication::processEvents();
}

void Driver::waitForFrame(std::int64_t index) const
{
    waitUntil([&] { return workspace().session.analysis() && result().frame.index == index; }, "a frame");
    settle();
}

QString Driver::text(const QString& labelName) const
{
    return find<QLabel>(labelName).text();
}

QString Driver::notice() const
{
    return workspace().notice.text();
}

QImage Driver::canvas() const
{
    workspace().notice.hide();
    return workspace().canvas.grab().toImage().convertToFormat(QImage::Format_RGB32);
}

bool Driver::shows(const QColor& color, Point point, std::size_t pane) const
{
    const QImage near = canvas().copy(QRect(at(point, pane) - QPoint(3, 3), QSize(7, 7)));
    for (int i = 0; i < 49; ++i) {
        // Anti-aliasing dims a thin line, but leaves its hue.
        const QColor pixel = near.pixelColor(i % 7, i / 7);
        if (std::abs(pixel.hue() - color.hue()) <= 4 && std::abs(pixel.saturation() - color.saturation()) <= 30 &&
            pixel.value() >= 160)
            return true;
    }
    return false;
}

QPoint Driver::at(Point point, std::size_t pane) const
{
    return workspace().canvas.panes().at(pane).toWidget().map(toQt(point)).toPoint();
}

void Driver::trigger(const QString& action) const
{
    find<QAction>(action).trigger();
    settle();
}

void Driver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const
{
    QTest::keyClick(m_window->windowHandle(), key, modifiers);
    settle();
}

void Driver::click(Point point, std::size_t pane) const
{
    QTest::mouseClick(&workspace().canvas, Qt::LeftButton, {}, at(point, pane));
    settle();
}

void Driver::hover(Point point, std::size_t pane) const
{
    sendMove(workspace().canvas, at(point, pane), {});
    settle();
}

void Driver::drag(Point from, Point to, std::size_t pane) const
{
    QWidget& widget = workspace().canvas;
    const QPoint start = at(from, pane);
    const QPoint end = at(to, pane);
    QTest::mousePress(&widget, Qt::LeftButton, {}, start);
    sendMove(widget, (start + end) / 2, Qt::LeftButton);
    sendMove(widget, end, Qt::LeftButton);
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, end);
    settle();
}

void Driver::type(const QString& key, const QString& text) const
{
    QWidget* box = row(key).findChild<QAbstractSpinBox*>();
    if (!box)
        box = &editor<QLineEdit>(key);
    box->setFocus();
    QTest::keyClick(box, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(box, text);
    QTest::keyClick(box, Qt::Key_Return);
    workspace().canvas.setFocus();
    settle();
}

void Driver::drag(QSlider& slider, double share, const std::function<void()>& whileHeld) const
{
    const QPoint start = slider.rect().center();
    const QPoint end(qRound(share * (slider.width() - 1)), start.y());
    QTest::mousePress(&slider, Qt::LeftButton, {}, start);
    for (int step = 1; step <= 4; ++step)
        sendMove(slider, start + (end - start) * step / 4, Qt::LeftButton);
    settle();
    if (whileHeld)
        whileHeld();
    QTest::mouseRelease(&slider, Qt::LeftButton, {}, end);
    settle();
}

void Driver::choose(const QString& action, const QString& file) const
{
    find<QAction>(action).trigger();
    auto& dialog = find<QFileDialog>();
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    auto& name = find<QLineEdit>("fileNameEdit", &dialog);
    name.setText(file);
    static_cast<QDialog&>(dialog).accept();
    if (dialog.isVisible())
        throw std::runtime_error("the dialog did not take " + file.toStdString());
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    m_window->activateWindow();
    waitUntil([this] { return m_window->isActiveWindow(); }, "the focus");
    settle();
}

QString Driver::answer(const QString& button) const
{
    waitUntil([&] { return m_window->findChild<QMessageBox*>() != nullptr; }, "a question");
    const auto& box = find<QMessageBox>();
    QString text = box.text();
    const auto buttons = box.buttons();
    const auto chosen = std::ranges::find_if(buttons, [&](const auto* one) { return one->text().contains(button); });
    if (chosen == buttons.end())
        throw std::runtime_error("there is no button " + button.toStdString());
    (*chosen)->click();
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    return text;
}

void Driver::drop(const QString& file) const
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file)});
    const std::conditional_t<(QT_VERSION < QT_VERSION_CHECK(6, 12, 0)), QPoint, QPointF> middle =
        m_window->rect().center();
    QDragEnterEvent enter(middle, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent letGo(middle, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(m_window.get(), &enter);
    QCoreApplication::sendEvent(m_window.get(), &letGo);
}

QWidget& Driver::row(const QString& key) const
{
    const auto& panel = find<ParamPanel>();
    const QString section = toQt(paramSpec(key.toStdString()).group).toLower();
    for (const char* fold : {"open-", "more-"})
        find<QToolButton>(fold + section, &panel).setChecked(true);
    QCoreApplication::processEvents();
    return find<QWidget>(key, &panel);
}

void fillIn(Driver& driver, const QStringList& texts)
{
    const auto& dialog = driver.find<QDialog>();
    for (qsizetype i = 0; i < texts.size(); ++i) {
        QTest::keyClick(dialog.focusWidget(), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(dialog.focusWidget(), Qt::Key_Backspace);
        QTest::keyClicks(dialog.focusWidget(), texts[i]);
        QTest::keyClick(dialog.focusWidget(), i + 1 < texts.size() ? Qt::Key_Tab : Qt::Key_Return);
    }
    if (dialog.isVisible())
        return;
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    driver.window().activateWindow();
    waitUntil([&] { return driver.window().isActiveWindow(); }, "the focus");
    driver.settle();
}

void prepareApplication()
{
    Display::prepare();
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
}

} // namespace houghscope::test
