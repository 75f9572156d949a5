#pragma once

#include <QString>

namespace houghscope {

/// Whether it begins with a scheme, such as rtsp://.
bool isAddress(const QString& text);

/// With *** for a password, whether that stands before the host or in a parameter. Only this form may be shown or
/// saved.
QString withoutPassword(const QString& address);

/// The address as a URL: people type passwords with @, # or / as they are.
QByteArray encodedAddress(const QString& address);

/// With this user's name and password in place of any that it has.
QString withLogin(const QString& address, const QString& user, const QString& password);

} // namespace houghscope
