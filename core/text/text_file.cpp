#include "core/text.h"

#include <iconv.h>

#include <fstream>
#include <memory>
#include <mutex>

namespace houghscope {
namespace {

std::mutex filesReadMutex;
std::set<std::filesystem::path> filesRead;

/// `bytes` begin with a byte-order mark.
std::string fromUtf16(std::string bytes)
{
    const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", "UTF-16"), iconv_close);
    std::string text(2 * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t left = bytes.size();
    std::size_t room = text.size();
    if (iconv(converter.get(), &from, &left, &to, &room) != 0)
        throw FileError("the file is not text; check that it is the right one");
    text.resize(text.size() - room);
    return text;
}

} // namespace

std::string readSmallFile(const std::filesystem::path& path, int maxMegabytes)
{
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error)
        throw FileError("the file cannot be read: " + error.message());
    if (size > maxMegabytes * std::uintmax_t{1U << 20U})
        throw FileError("the file is larger than " + std::to_string(maxMegabytes) +
                        " MB; check that it is the right one");
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        throw FileError("the file cannot be read; check its permissions");
    noteFileRead(path);
    if (constexpr std::string_view byteOrderMark = "\xef\xbb\xbf"; bytes.starts_with(byteOrderMark))
        return bytes.substr(byteOrderMark.size());
    return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ? fromUtf16(std::move(bytes)) : bytes;
}

void noteFileRead(const std::filesystem::path& path)
{
    const std::scoped_lock lock(filesReadMutex);
    filesRead.insert(path);
}

std::set<std::filesystem::path> smallFilesRead()
{
    const std::scoped_lock lock(filesReadMutex);
    return filesRead;
}

} // namespace houghscope
