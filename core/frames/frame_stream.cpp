#include "core/error.h"
#include "core/frame_reader.h"
#include "core/levels.h"

#include <array>

namespace houghscope {
namespace {

using Magic = std::array<char, 16>;
constexpr Magic magic{"houghscope v2"};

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
    std::uint64_t isMirrored = 0; ///< So wide that there is no padding.
    double gamma = 0;
};
static_assert(sizeof(Header) == 80);

std::string_view bytesAt(const void* data, std::size_t count)
{
    return {static_cast<const char*>(data), count};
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
                        static_cast<std::uint8_t>(frame.deep ? deep.channels : 0),
                        frame.isMirrored,
                        frame.gamma.value_or(0)};
    write(std::string(bytesAt(&header, sizeof header)) + frame.source);
    write(frame.deep ? bytesAt(deep.samples.get(), deep.sampleCount() * sizeof(float))
                     : bytesAt(frame.pixels.get(), byteCount(frame.size, frame.format)));
}

std::optional<Frame> readFrame(const std::function<bool(void*, std::size_t)>& read)
{
    Header header;
    if (!read(&header, sizeof header))
        return {};
    if (header.version != magic)
        throw Error("the houghscope program gave no frames that this library reads; install the same version of both");
    checkFrameSize(header.size);
    Frame frame{header.size,  header.format,     header.yuv, nullptr, std::string(header.sourceBytes, ' '),
                header.index, header.timeSeconds};
    frame.isMirrored = header.isMirrored != 0;
    if (header.gamma > 0)
        frame.gamma = header.gamma;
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
