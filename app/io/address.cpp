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

/// The login runs to the last @, unless a host and a path come before that.
Parts partsOf(const QString& address)
{
    static const QRegularExpression syntax(R"(\A(\w+://|)(?:(?![^:/@]+(?::\d+)?/)(.*)@)?(.*))");
    const QRegularExpressionMatch match = syntax.match(address.trimmed());
    return {match.captured(1).toLower(), match.captured(2), match.captured(3)};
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
    static const QRegularExpression inParameter("((?:pass[a-z]*|pas|pwd?|psw|token|secret|key|auth)=)[^&]*",
                                                QRegularExpression::CaseInsensitiveOption);
    return QString(address).replace(inLogin, R"(\1***@)").replace(inParameter, R"(\1***)");
}

QByteArray encodedAddress(const QString& address)
{
    const auto [scheme, login, rest] = partsOf(address);
    return scheme.toUtf8() + QUrl::toPercentEncoding(login, ":%") + (login.isEmpty() ? "" : "@") +
           rest.toUtf8().replace(' ', "%20");
}

QString withLogin(const QString& address, const QString& user, const QString& password)
{
    const Parts parts = partsOf(address);
    const QString name = user.isEmpty() ? parts.login.section(':', 0, 0) : QString(QUrl::toPercentEncoding(user));
    return parts.scheme + name + ':' + QUrl::toPercentEncoding(password) + '@' + parts.rest;
}

} // namespace houghscope
