#pragma once

#include <QStringList>

// The pieces of a report's page. Whatever is given to them is HTML already, unless it is called text.
namespace houghscope::html {

QString escaped(std::string_view text);
/// `opening` is the tag's name with any attributes.
QString element(const QString& opening, const QString& inner);
/// The first cell names the row.
QString row(const QStringList& cells, const QString& attributes = {});
QString table(const QStringList& headings, const QString& rows);
/// Closed until it is clicked.
QString folded(const QString& summary, const QString& inner);

/// To five digits, zeros included, so that a column reads evenly.
QString figure(double value);

/// A whole page, which has no script and loads nothing.
QByteArray page(const QString& title, const QString& body);

} // namespace houghscope::html
