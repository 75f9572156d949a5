#include "core/formats/text_file.h"

#include "core/error.h"

#include <fstream>

namespace houghscope {

std::string readSmallFile(const std::filesystem::path& path)
{
    constexpr std::uintmax_t mostBytes = 1U << 20U;
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error)
        throw ParamError("the file cannot be read: " + error.message());
    if (size > mostBytes)
        throw ParamError("the file is larger than 1 MB; check that it is the right one");
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        throw ParamError("the file cannot be read; check its permissions");
    return bytes;
}

} // namespace houghscope
