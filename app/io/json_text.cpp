#include "app/io/json_text.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace houghscope {

std::string jsonString(std::string_view text)
{
    const QJsonArray array{QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()))};
    return QJsonDocument(array).toJson(QJsonDocument::Compact).sliced(1).chopped(1).toStdString();
}

} // namespace houghscope
