#include "core/formats/text_file.h"

#include <fstream>
#include <mutex>

namespace houghscope {
namespace {

std::mutex filesReadMutex;
std::set<std::filesystem::path> filesRead;

/// `bytes` begin with a byte-order mark.
std::string fromUtf16(std::string_view bytes)
{
    const std::size_t high = bytes.front() == '\xff' ? 1 : 0;
    const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(bytes[index]); };
    std::u16string units;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2)
        units += static_cast<char16_t>(byte(i + high) * 256 + byte(i + 1 - high));
    try {
        return std::filesystem::path(units).string(); // The one converter that the standard has not deprecated.
    } catch (const std::system_error&) {
        throw FileError("the file is not text; check that it is the right one");
    }
}

} // namespace

std::string readSmallFile(const std::filesystem::path& path)
{
    constexpr std::uintmax_t mostBytes = 1U << 20U;
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error)
        throw FileError("the file cannot be read: " + error.message());
    if (size > mostBytes)
        throw FileError("the file is larger than 1 MB; check that it is the right one");
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        throw FileError("the file cannot be read; check its permissions");
    const std::scoped_lock lock(filesReadMutex);
    filesRead.insert(path);
    return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ? fromUtf16(bytes) : bytes;
}

std::set<std::filesystem::path> smallFilesRead()
{
    const std::scoped_lock lock(filesReadMutex);
    return filesRead;
}

} // namespace houghscope
