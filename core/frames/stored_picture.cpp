#include "core/stored_picture.h"

#include "core/frame_colours.h"
#include "core/frame_reader.h"
#include "core/picture_view.h"
#include "core/text.h"

#include <png.h>
#include <yaml-cpp/binary.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace houghscope {
namespace {

struct Png : png_image {
    Png()
        : png_image()
    {
        version = PNG_IMAGE_VERSION;
    }
    Png(const Png&) = delete;
    Png& operator=(const Png&) = delete;
    ~Png() { png_image_free(this); }

    void require(int succeeded) const
    {
        if (succeeded == 0)
            throw ParamError("the picture is damaged: " + std::string(std::data(message)));
    }

    Size open(const std::vector<unsigned char>& file)
    {
        require(png_image_begin_read_from_memory(this, file.data(), file.size()));
        return size();
    }

    Size size() const { return {static_cast<int>(width), static_cast<int>(height)}; }

    Plane<Rgba> read()
    {
        checkFrameSize(size());
        format = PNG_FORMAT_RGBA;
        flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
        Plane<Rgba> pixels{size(), std::vector<Rgba>(size().area())};
        require(png_image_finish_read(this, nullptr, pixels.values.data(), 0, nullptr));
        return pixels;
    }
};

std::vector<unsigned char> fileIn(std::string_view text)
{
    return YAML::DecodeBase64(std::string(text.substr(StoredPicture::prefix.size())));
}

PictureReader& pictureReader()
{
    static PictureReader reader = [](const std::filesystem::path& path) {
        return FrameReader({std::filesystem::absolute(path).string()}).next().value_or(Frame());
    };
    return reader;
}

/// A frame has lost its alpha, so that is taken from the array.
Plane<Rgba> pixelsIn(const PictureView& view)
{
    if (view.channels != 4)
        return pixelsOf(frameFromView(view));
    if (view.type != SampleType::Uint8)
        throw ParamError("give a picture with alpha in 8 bits");
    PictureView part = view;
    part.channels = 3;
    part.channelStride = view.channelStride.value_or(1);
    part.pixelStride = view.pixelStride.value_or(4 * *part.channelStride);
    part.rowStride = view.rowStride.value_or(view.size.width * *part.pixelStride);
    Plane<Rgba> pixels = pixelsOf(frameFromView(part));

    part.channels = 1;
    part.data = static_cast<const std::uint8_t*>(view.data) + 3 * *part.channelStride;
    const std::vector<Rgba> alphas = pixelsOf(frameFromView(part)).values;
    const bool isPadding = std::ranges::all_of(alphas, [](Rgba alpha) { return alpha.red == 0; });
    for (std::size_t i = 0; i < alphas.size() && !isPadding; ++i)
        pixels.values[i].alpha = alphas[i].red;
    return pixels;
}

/// Only PNG keeps its transparency. An opaque one of 16 bits is stretched like any frame.
Plane<Rgba> pixelsIn(const std::filesystem::path& path)
{
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
        throw FileError("there is no such file");
    noteFileRead(path);
    if (Png png; png_image_begin_read_from_file(&png, path.c_str()) != 0 &&
                 ((png.format & PNG_FORMAT_FLAG_LINEAR) == 0 || (png.format & PNG_FORMAT_FLAG_ALPHA) != 0))
        return png.read();
    try {
        return pixelsOf(pictureReader()(path));
    } catch (const Error&) {
        throw FileError("the file is no picture that can be read");
    }
}

} // namespace

StoredPicture::StoredPicture(const Plane<Rgba>& pixels)
    : m_size(pixels.size)
{
    checkFrameSize(m_size);
    const bool isPlain =
        std::ranges::all_of(pixels.values, [](Rgba one) { return one == Rgba{one.red, one.red, one.red, 255}; });
    const Frame gray = isPlain ? frameOf(pixels) : Frame();
    Png png;
    png.width = m_size.width;
    png.height = m_size.height;
    png.format = isPlain ? PNG_FORMAT_GRAY : PNG_FORMAT_RGBA;
    png.flags = PNG_IMAGE_FLAG_FAST;
    std::vector<unsigned char> file(PNG_IMAGE_PNG_SIZE_MAX(png));
    png_alloc_size_t bytes = file.size();
    const void* samples = isPlain ? static_cast<const void*>(gray.pixels.get()) : pixels.values.data();
    png.require(png_image_write_to_memory(&png, file.data(), &bytes, 0, samples, 0, nullptr));
    m_text = std::make_shared<std::string>(std::string(prefix) + YAML::EncodeBase64(file.data(), bytes));
}

StoredPicture::StoredPicture(const Frame& frame)
    : StoredPicture(pixelsOf(frame))
{
}

StoredPicture::StoredPicture(const PictureView& view)
    : StoredPicture(pixelsIn(view))
{
}

StoredPicture StoredPicture::parse(std::string_view text, const std::filesystem::path& folder)
{
    if (!text.starts_with(prefix))
        return namingFile(folder / text, [&] { return StoredPicture(pixelsIn(folder / text)); });
    StoredPicture picture;
    picture.m_size = Png().open(fileIn(text));
    picture.m_text = std::make_shared<std::string>(text);
    return picture;
}

Plane<Rgba> StoredPicture::pixels() const
{
    const std::vector<unsigned char> file = fileIn(text());
    Png png;
    png.open(file);
    return png.read();
}

void setPictureReader(PictureReader reader)
{
    pictureReader() = std::move(reader);
}

} // namespace houghscope
