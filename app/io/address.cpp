#include "app/io/address.h"

#include <QRegularExpression>
#include <QUrl>

namespace houghscope {
namespace {

struct Parts {
    QString scheme; ///< With its slashes.
    QString login;
    QString rest;
};

/// The login runs to the last @ before the query, unless a host and a path or a query come first.
Parts partsOf(const QString& address)
{
    static const QRegularExpression syntax(
        R"(\A(\w+://|)(?:(?![^:/@]+(?::\d+)?(?:/|\?\w+=))((?:(?![/@][^@]*\?\w+=).)*)@)?(.*))",
        QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch match = syntax.match(address.trimmed());
    return {match.captured(1).toLower(), match.captured(2), match.captured(3)};
}

/// A % that begins no escape shows that the text was typed as it is.
QByteArray encodedOnce(const QString& text)
{
    static const QRegularExpression strayPercent("%(?![0-9a-fA-F]{2})");
    const QByteArray bytes = text.toUtf8();
    return (text.contains(strayPercent) ? bytes : QByteArray::fromPercentEncoding(bytes)).toPercentEncoding();
}

} // namespace

bool isAddress(const QString& text)
{
    return !partsOf(text).scheme.isEmpty();
}

QString withoutPassword(const QString& address)
{
    // Where it is in doubt whether something is a password, it is hidden.
    static const QRegularExpression inLogin(R"(\A(\s*(?:\w+:/+)?+[^:/]*:).*@)",
                                            QRegularExpression::DotMatchesEverythingOption);
    // Some cameras have their parameters in the path, and some take a bare token for a query.
    static const QRegularExpression inParameter(R"((=)[^&]+|([?&])[^&=]+(?=&|\z))");
    const QString rest = partsOf(address).rest;
    const QString masked = QString(rest).replace(inParameter, R"(\1\2***)");
    return address.trimmed().chopped(rest.size()).append(masked).replace(inLogin, R"(\1***@)");
}

bool isMasked(const QString& address)
{
    const Parts parts = partsOf(address);
    return parts.login.endsWith(":***") || parts.rest.contains("***");
}

QByteArray encodedAddress(const QString& address)
{
    const auto [scheme, login, rest] = partsOf(address);
    QByteArray url = scheme.toUtf8();
    if (!login.isEmpty())
        url += encodedOnce(login.section(':', 0, 0)) + ':' + encodedOnce(login.section(':', 1)) + '@';
    return url + rest.toUtf8().replace(' ', "%20");
}

QString withLogin(const QString& address, const QString& user, const QString& password)
{
    const Parts parts = partsOf(address);
    const QString name = user.isEmpty() ? parts.login.section(':', 0, 0) : QString(QUrl::toPercentEncoding(user));
    return parts.scheme + name + ':' + QUrl::toPercentEncoding(password) + '@' + parts.rest;
}

QString withDefaultPassword(const QString& address, const QString& password)
{
    const QString login = partsOf(address).login;
    const QString given = login.section(':', 1);
    const bool lacksOne = isAddress(address) && !login.isEmpty() && (given.isEmpty() || given == "***");
    return lacksOne && !password.isEmpty() ? withLogin(address, {}, password) : address;
}

} // namespace houghscope
