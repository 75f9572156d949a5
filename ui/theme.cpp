#include "ui/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QProxyStyle>

namespace houghscope {
namespace {

class Style : public QProxyStyle {
public:
    Style()
        : QProxyStyle("Fusion")
    {
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* returned) const override
    {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, returned);
    }

    /// Fusion's own disabled icons are hardly dimmer on a dark ground.
    QPixmap generatedIconPixmap(QIcon::Mode mode, const QPixmap& pixmap, const QStyleOption* /*option*/) const override
    {
        QPixmap shown = pixmap;
        if (mode == QIcon::Disabled) {
            QPainter painter(&shown);
            painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
            painter.fillRect(shown.rect(), QColor(0, 0, 0, 80));
        }
        return shown;
    }
};

} // namespace

void applyTheme()
{
    auto* style = new Style;
    style->setParent(qApp);
    QApplication::setStyle(style);
    QPalette palette(theme::raised, theme::panel);
    palette.setColor(QPalette::Base, theme::field);
    palette.setColor(QPalette::AlternateBase, theme::field.lighter(115));
    palette.setColor(QPalette::Dark, theme::canvas);
    palette.setColor(QPalette::Mid, theme::line);
    palette.setColor(QPalette::Highlight, theme::selection);
    palette.setColor(QPalette::Link, theme::accent);
    palette.setColor(QPalette::ToolTipBase, theme::raised);
    palette.setColor(QPalette::PlaceholderText, theme::muted);
    palette.setColor(QPalette::Light, theme::line);
    palette.setColor(QPalette::Midlight, theme::muted);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, theme::text);
        palette.setColor(QPalette::Disabled, role, theme::muted.darker(140));
    }
    QApplication::setPalette(palette);
    qApp->setStyleSheet(QString::fromUtf8(readResource("style.qss")));
    QApplication::setWindowIcon(icon("houghscope"));
}

QIcon icon(const QString& name)
{
    const QString path = ":/houghscope/icons/" + name + ".svg";
    return QFile::exists(path) ? QIcon(path) : QIcon();
}

QByteArray readResource(const QString& path)
{
    QFile file(":/houghscope/" + path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace houghscope
