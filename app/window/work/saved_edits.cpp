#include "app/window/work/saved_edits.h"

#include "app/io/picture.h"
#include "app/io/work_file.h"
#include "app/window/frame_image.h"
#include "core/detections.h"
#include "ui/overlay/to_qt.h"

#include <QFileInfo>

namespace houghscope {
namespace {

std::string encoded(const Frame& frame)
{
    return encodeImage(imageOf(frame), "png", toQt(frame.source)).toBase64().toStdString();
}

std::unique_ptr<Source> decoded(const std::string& picture, const std::string& name,
                                const PixelAllocator& allocator = allocatePixels)
{
    const QImage image = QImage::fromData(QByteArray::fromBase64(QByteArray::fromStdString(picture)), "png");
    if (image.isNull())
        throw InputError(name, "it is damaged, or too large");
    return openImage(image, toQt(name), allocator);
}

const Work::Still* stillOf(const Work& work, const Work::Mark& mark)
{
    const auto found = std::ranges::find_if(work.stills, [&](const Work::Still& still) {
        return still.source == mark.source && still.frame == mark.frame;
    });
    return found == work.stills.end() ? nullptr : &*found;
}

std::optional<Frame> frameOf(const Work& work, const Work::Mark& mark)
{
    try {
        if (const Work::Still* still = stillOf(work, mark)) {
            Frame frame = decoded(still->picture, still->source)->next().value_or(Frame());
            frame.index = still->frame;
            frame.isMirrored = still->isMirrored;
            return frame;
        }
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

Work workOf(const Edits& edits, const SourceInfo& source, const Frame& shown, const Fingerprints& known)
{
    Work work;
    if (source.kind != SourceKind::Camera) {
        work.source = source.name.toStdString();
        work.frame = shown.index;
    }
    work.isScene = source.kind == SourceKind::Scene;
    if (source.kind == SourceKind::Picture && !QFileInfo::exists(source.name))
        work.picture = encoded(shown);
    work.params = edits.params;
    work.corrections = edits.corrections;
    for (const auto& [frame, example, isWanted] : edits.marks.all) {
        work.marks.push_back({frame.source, frame.index, example, isWanted});
        if (frame.source != work.source && !known.contains(frame.source) && !QFileInfo(toQt(frame.source)).isFile() &&
            !stillOf(work, work.marks.back()))
            work.stills.push_back({frame.source, frame.index, frame.isMirrored, encoded(frame)});
    }
    work.marksAreComplete = edits.marks.isComplete;
    for (const Relation& relation : edits.relations) {
        std::vector<Shape> shapes(relation.shapes.size());
        std::ranges::transform(relation.shapes, shapes.begin(), &Detection::shape);
        work.dimensions.push_back({relation.source, relation.quantity, shapes, relation.points});
    }
    work.plan = edits.plan;
    Edits rest = edits;
    for (const auto& file : known) {
        if (eraseEditsOn(rest, file.first))
            work.fingerprints.insert(file);
    }
    return work;
}

bool eraseEditsOn(Edits& edits, const std::string& source)
{
    const auto isOnIt = [&](const auto& edit) { return edit.source == source; };
    const std::size_t erased =
        std::erase_if(edits.corrections.removals, isOnIt) + std::erase_if(edits.corrections.additions, isOnIt) +
        std::erase_if(edits.corrections.reclassifications, isOnIt) +
        std::erase_if(edits.marks.all, [&](const Marks::Mark& mark) { return isOnIt(mark.frame); }) +
        std::erase_if(edits.relations, isOnIt);
    ScaleParams& scale = edits.params.scale;
    const bool hasScale = scale.isSet() && scale.markedOn == source;
    if (hasScale)
        scale = {{}, scale.unit};
    return erased > 0 || hasScale;
}

std::unique_ptr<Source> openSourceOf(const Work& work, const PixelAllocator& allocator)
{
    if (work.isScene)
        return openScene(allocator);
    if (work.picture.empty())
        return hasSourceFile(work) ? openFile(toQt(work.source), allocator) : nullptr;
    return decoded(work.picture, work.source, allocator);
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
