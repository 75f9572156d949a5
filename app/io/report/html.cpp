#include "app/io/report/html.h"

#include <algorithm>
#include <cmath>

namespace houghscope::html {
namespace {

constexpr const char* style = R"(
:root { color-scheme: light dark; --line: #8884; --muted: light-dark(#59626d, #a0a9b4); }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 1080px; margin: 2em auto; padding: 0 1em; }
h1, h3, td, th, li { overflow-wrap: anywhere; }
h1 { font-size: 1.6em; margin-bottom: .1em; }
h2 { font-size: 1.2em; margin-top: 1.8em; border-bottom: 1px solid var(--line); }
h3 { font-size: 1em; margin: 1.6em 0 .4em; }
h3 span, .note, thead, summary { color: var(--muted); }
h3 span { font-weight: normal; margin-left: .8em; }
.counts { font-size: 1.25em; margin: .2em 0; }
.pass { color: light-dark(#0b6b8a, #6cd0f0); }
.fail { color: light-dark(#b8380a, #ff9a6b); font-weight: bold; }
.sizes { display: flex; flex-wrap: wrap; gap: 1em 3em; align-items: center; }
.charts { display: grid; gap: 1em; flex: 0 1 520px; }
.scroll { max-height: 32em; overflow: auto; margin: .5em 0; width: fit-content; max-width: 100%; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
td, th { padding: .15em .8em; text-align: right; border-bottom: 1px solid var(--line); }
th { font-weight: inherit; }
th:first-child { text-align: left; padding-left: 0; min-width: 2.5em; }
thead th { position: sticky; top: 0; background: Canvas; white-space: nowrap; }
img { display: block; max-width: 100%; height: auto; }
svg { width: 100%; font-size: 12px; fill: var(--muted); }
.single h3 { display: none; }
.single img { margin-top: 1em; }
summary { cursor: pointer; margin-top: .4em; }
@media print { .scroll { max-height: none; } img, svg { break-inside: avoid; } h2, h3 { break-after: avoid; } }
)";

} // namespace

QString escaped(std::string_view text)
{
    QString safe = QString::fromUtf8(text).toHtmlEscaped();
    std::ranges::replace_if(safe, [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(' '));
    return safe;
}

QString element(const QString& opening, const QString& inner)
{
    return '<' + opening + '>' + inner + "</" + opening.section(' ', 0, 0) + '>';
}

QString row(const QStringList& cells, const QString& attributes)
{
    return element(("tr " + attributes).trimmed(),
                   element("th", cells.first()) + element("td", cells.mid(1).join("</td><td>"))) +
           '\n';
}

QString table(const QStringList& headings, const QString& rows)
{
    const QString head = element("thead", element("tr", element("th", headings.join("</th><th>"))));
    return element("div class=scroll", element("table", head + '\n' + element("tbody", rows)));
}

QString folded(const QString& summary, const QString& inner)
{
    return element("details", element("summary", summary) + inner);
}

QString figure(double value)
{
    const double decimals = value == 0 ? 0 : std::clamp(4 - std::floor(std::log10(std::abs(value))), 0.0, 12.0);
    return QString::number(value, 'f', static_cast<int>(decimals));
}

QByteArray page(const QString& title, const QString& body)
{
    const QString head = R"(<meta charset=utf-8>
<meta name=generator content="Houghscope report 1">
<meta name=viewport content="width=device-width">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
)" + element("title", title) +
                         element("style", style);
    return ("<!DOCTYPE html>\n" + element("html lang=en", element("head", head) + '\n' + element("body", body)) + '\n')
        .toUtf8();
}

} // namespace houghscope::html
