#include "ui/overlay/captions.h"

#include "core/kind.h"
#include "core/param_table.h"
#include "ui/overlay/to_qt.h"

#include <QRegularExpression>
#include <QStringList>

#include <algorithm>
#include <cmath>

namespace houghscope {

QString capitalised(const QString& text)
{
    return text.left(1).toUpper() + text.mid(1);
}

QString withLabels(QString message)
{
    // Not within a file's name. A key of one word is an ordinary word too.
    for (const ParamSpec& spec : paramTable()) {
        if (const QString key = toQt(spec.key); key.contains('-') && message.contains(key))
            message.replace(QRegularExpression(R"((?<![\w/.-]))" + key + R"((?![\w/-]|\.\w))"),
                            "“" + toQt(spec.label) + "”");
    }
    return message;
}

QString sizeUnit(const ScaleParams& scale)
{
    return scale.isSet() ? QString::fromStdString(scale.unit) : "px";
}

QString sizeLabel(const Detection& detection, const ScaleParams& scale)
{
    const Kind& kind = kindOf(detection.shape);
    const double size = detection.realSize.value_or(kind.sizeOf(detection.shape, Scale({})));
    if (kind.size.key.empty())
        return "θ " + QString::number(kind.sizeOf(detection.world.value_or(detection.shape), Scale({})), 'f', 1) + "°";
    // Real sizes get four digits, zeros included, so that a row of labels reads evenly.
    const double decimals = detection.realSize ? std::clamp(3 - std::floor(std::log10(size)), 0.0, 9.0) : 1;
    const QString number = QString::number(size, 'f', static_cast<int>(decimals));
    return (toQt(kind.size.symbol) + " " + number + " " + sizeUnit(scale)).trimmed();
}

QString countedName(const Kind& kind, bool isOne)
{
    if (&kind == &kindOf(Match()))
        return isOne ? "match" : "matches";
    return toQt(isOne ? kind.name : kind.plural);
}

QString countLabel(std::span<const Detection> detections, const Params& params)
{
    QStringList parts;
    for (const Kind* kind : kinds()) {
        const auto count =
            std::ranges::count(detections, kind->index(), [](const Detection& one) { return one.id.kind; });
        if (kind->isSought(params))
            parts << QString("%1 %2").arg(count).arg(countedName(*kind, count == 1));
    }
    return parts.join(" · ");
}

} // namespace houghscope
