#pragma once

#include "core/frame.h"
#include "core/stage_view.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace houghscope {

struct PictureView;

/// A picture that travels inside a preset, a plan or saved work. Copies share it.
class StoredPicture {
public:
    StoredPicture() = default;
    explicit StoredPicture(const Plane<Rgba>& pixels);
    explicit StoredPicture(const Frame& frame);
    /// From an array, whose alpha is kept. Throws Error.
    explicit StoredPicture(const PictureView& view);

    /// From text(), or from the name of a picture's file in `folder`. Throws ParamError.
    static StoredPicture parse(std::string_view text, const std::filesystem::path& folder = {});

    Size size() const { return m_size; }
    /// `png:` and then the file in base64.
    const std::string& text() const { return *m_text; }
    /// Throws ParamError if the text is damaged.
    Plane<Rgba> pixels() const;

    bool operator==(const StoredPicture& other) const { return m_text == other.m_text || text() == other.text(); }

    static constexpr std::string_view prefix = "png:";

private:
    Size m_size;
    std::shared_ptr<const std::string> m_text = std::make_shared<std::string>();
};

/// The first frame of a file. Throws Error.
using PictureReader = std::function<Frame(const std::filesystem::path&)>;

/// Replaces FrameReader as the way in which StoredPicture opens files other than PNG. Call it before any thread starts.
void setPictureReader(PictureReader reader);

} // namespace houghscope
