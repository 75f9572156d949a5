#include "core/formats/frame_stream.h"

#include "core/edges/levels.h"
#include "core/error.h"

#include <unistd.h>

#include <array>
#include <cerrno>

namespace houghscope {
namespace {

using Magic = std::array<char, 16>;
constexpr Magic magic{"houghscope v1"};

/// The source's name follows it, and then the pixels or, for a deep picture, the samples.
struct Header {
    Magic version = magic;
    std::int64_t index = 0;
    double timeSeconds = 0;
    Size size;
    Levels nominal;
    Levels automatic;
    std::uint32_t sourceBytes = 0;
    PixelFormat format = PixelFormat::Gray;
    YuvEncoding yuv;
    std::uint8_t deepChannels = 0;
};
static_assert(sizeof(Header) == 64);

std::string_view bytesAt(const void* data, std::size_t count)
{
    return {static_cast<const char*>(data), count};
}

/// A signal that the caller handles, as Python does, must not look like the end.
bool readAll(int stream, void* target, std::size_t count)
{
    for (std::size_t done = 0; done < count;) {
        const ssize_t got = ::read(stream, static_cast<char*>(target) + done, count - done);
        if (got > 0)
            done += got;
        else if (got == 0 || errno != EINTR)
            return false;
    }
    return true;
}

} // namespace

void writeFrame(const Frame& frame, const std::function<void(std::string_view)>& write)
{
    const DeepPicture deep = frame.deep ? *frame.deep : DeepPicture();
    const Header header{magic,
                        frame.index,
                        frame.timeSeconds,
                        frame.size,
                        deep.nominal,
                        deep.automatic,
                        static_cast<std::uint32_t>(frame.source.size()),
                        frame.format,
                        frame.yuv,
                        static_cast<std::uint8_t>(frame.deep ? deep.channels : 0)};
    write(std::string(bytesAt(&header, sizeof header)) + frame.source);
    write(frame.deep ? bytesAt(deep.samples.get(), deep.sampleCount() * sizeof(float))
                     : bytesAt(frame.pixels.get(), byteCount(frame.size, frame.format)));
}

std::optional<Frame> readFrame(int stream)
{
    const auto read = [stream](void* target, std::size_t count) { return readAll(stream, target, count); };
    Header header;
    if (!read(&header, sizeof header))
        return {};
    if (header.version != magic)
        throw Error("the houghscope program gave no frames that this library reads; install the same version of both");
    checkFrameSize(header.size);
    Frame frame{header.size,  header.format,     header.yuv, nullptr, std::string(header.sourceBytes, ' '),
                header.index, header.timeSeconds};
    if (!read(frame.source.data(), frame.source.size()))
        return {};
    if (header.deepChannels > 0) {
        DeepPicture deep{header.size, header.deepChannels, nullptr, header.nominal, header.automatic, {}};
        if (!read(deep.allocate(), deep.sampleCount() * sizeof(float)))
            return {};
        return stretched(frame, deep, deep.automatic);
    }
    const auto pixels = allocatePixels(byteCount(frame.size, frame.format));
    frame.pixels = pixels;
    return read(pixels.get(), byteCount(frame.size, frame.format)) ? std::optional(frame) : std::nullopt;
}

} // namespace houghscope
