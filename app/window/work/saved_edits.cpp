#include "app/window/work/saved_edits.h"

#include "app/io/picture.h"
#include "app/io/work_file.h"
#include "core/analysis/detections.h"
#include "ui/overlay/to_qt.h"

#include <QFileInfo>

namespace houghscope {
namespace {

std::string encoded(const Frame& frame)
{
    const bool isGray = frame.format == PixelFormat::Gray;
    const QImage image(frame.pixels.get(), frame.size.width, frame.size.height,
                       qsizetype{frame.size.width} * (isGray ? 1 : 4),
                       isGray ? QImage::Format_Grayscale8 : QImage::Format_RGBX8888);
    return encodeImage(isGray ? image : image.rgbSwapped().convertToFormat(QImage::Format_RGB888), "png",
                       toQt(frame.source))
        .toBase64()
        .toStdString();
}

std::optional<Frame> frameOf(const Work& work, const Work::Mark& mark)
{
    try {
        const QString path = toQt(mark.source);
        const auto source = mark.source == work.source ? openSourceOf(work) : openFile(path);
        const bool isInFolder = mark.source != work.source && QFileInfo(path).path() == toQt(work.source);
        const bool isOfMany = !isInFolder && source->info().kind != SourceKind::Picture;
        if (isOfMany)
            source->seek(mark.frame);
        std::optional<Frame> frame = source->next();
        // A folder numbers its pictures, and may have gained or lost some since.
        if (frame && isInFolder)
            frame->index = listFolder(toQt(work.source)).indexOf(path);
        return frame;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace

Work workOf(const Edits& edits, const SourceInfo& source, const Frame& shown)
{
    Work work;
    if (source.kind != SourceKind::Camera) {
        work.source = source.name.toStdString();
        work.frame = shown.index;
    }
    work.isScene = source.kind == SourceKind::Scene;
    if (source.kind == SourceKind::Picture && shown.format != PixelFormat::Yuv420 && !QFileInfo::exists(source.name))
        work.picture = encoded(shown);
    work.params = edits.params;
    work.corrections = edits.corrections;
    for (const auto& [frame, example, isWanted] : edits.marks.all)
        work.marks.push_back({frame.source, frame.index, example, isWanted});
    work.marksAreComplete = edits.marks.isComplete;
    for (const Relation& relation : edits.relations) {
        std::vector<Shape> shapes(relation.shapes.size());
        std::ranges::transform(relation.shapes, shapes.begin(), &Detection::shape);
        work.dimensions.push_back({relation.source, relation.quantity, shapes, relation.points});
    }
    work.plan = edits.plan;
    return work;
}

std::unique_ptr<Source> openSourceOf(const Work& work, const PixelAllocator& allocator)
{
    if (work.isScene)
        return openScene(allocator);
    if (work.picture.empty())
        return hasSourceFile(work) ? openFile(toQt(work.source), allocator) : nullptr;
    const QImage image = QImage::fromData(QByteArray::fromBase64(QByteArray::fromStdString(work.picture)), "png");
    if (image.isNull())
        throw InputError(work.source, "it is damaged, or too large");
    return openImage(image, toQt(work.source), allocator);
}

Edits editsOf(const Work& work)
{
    Edits edits{work.params, work.corrections, {{}, work.marksAreComplete}, {}, work.plan};
    std::map<std::pair<std::string, std::int64_t>, std::optional<Frame>> frames;
    for (const Work::Mark& mark : work.marks) {
        const auto [entry, isNew] = frames.try_emplace({mark.source, mark.frame});
        std::optional<Frame>& frame = entry->second;
        if (isNew)
            frame = frameOf(work, mark);
        if (frame)
            edits.marks.all.push_back({*frame, mark.example, mark.isWanted});
    }
    for (const auto& [source, quantity, shapes, points] : work.dimensions) {
        std::vector<Candidate> candidates(shapes.size());
        std::ranges::transform(shapes, candidates.begin(), [](const Shape& shape) { return Candidate{shape}; });
        edits.relations.push_back({quantity, untracked(candidates), points, source});
    }
    return edits;
}

} // namespace houghscope
