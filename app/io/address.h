#pragma once

#include <QString>

namespace houghscope {

/// Whether it begins with a scheme, such as rtsp://.
bool isAddress(const QString& text);

/// With *** for the password and for every value of the query, any of which may be a secret. Only this form may be
/// shown or saved.
QString withoutPassword(const QString& address);

/// Whether *** still stands where withoutPassword() put it.
bool isMasked(const QString& address);

/// The address as a URL: people type passwords with @, # or / as they are, or percent-encoded.
QByteArray encodedAddress(const QString& address);

/// With this user's name and password in place of any that it has.
QString withLogin(const QString& address, const QString& user, const QString& password);

/// Gives this password to an address that names a user, and has no password or only ***.
QString withDefaultPassword(const QString& address, const QString& password);

} // namespace houghscope
