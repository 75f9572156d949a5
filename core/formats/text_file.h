#pragma once

#include "core/error.h"

#include <filesystem>
#include <set>
#include <string>

namespace houghscope {

/// A file of parameters is missing or cannot be read.
class FileError : public ParamError {
public:
    using ParamError::ParamError;
};

/// A regular file of at most a megabyte, as UTF-8 even if an editor saved it as UTF-16. Throws FileError with the cause
/// alone.
std::string readSmallFile(const std::filesystem::path& path);

/// The presets, plans and lens files that readSmallFile() has read, also those that only another one names.
std::set<std::filesystem::path> smallFilesRead();

/// Calls `read`, and begins its messages with the file's name.
template <typename Read>
auto namingFile(const std::filesystem::path& path, const Read& read)
{
    try {
        return read();
    } catch (const FileError& error) {
        throw FileError(path.string() + ": " + error.what());
    } catch (const ParamError& error) {
        throw ParamError(path.string() + ": " + error.what());
    }
}

} // namespace houghscope
