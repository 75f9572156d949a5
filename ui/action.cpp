#include "ui/action.h"

#include <QMetaEnum>
#include <QRegularExpression>

namespace houghscope {

QString Action::name() const
{
    static const QRegularExpression wordStart("\\B(?=[A-Z])");
    const QString words = QString(QMetaEnum::fromType<Id>().valueToKey(id)).replace(wordStart, "-").toLower();
    return subject.isEmpty() ? words : words + '-' + subject;
}

} // namespace houghscope
