#include "core/runtime/program_cache.h"

#include "core/device.h"
#include "core/error.h"
#include "kernels/embedded.h"

#include <cstdlib>
#include <fstream>
#include <optional>
#include <random>
#include <set>
#include <sstream>

namespace houghscope {
namespace {

/// Drivers cannot see embedded files, so includes are expanded here, each file once.
void appendSource(const std::string& file, std::set<std::string>& seen, std::string& source)
{
    if (!seen.insert(file).second)
        return;
    constexpr std::string_view directive = "#include \"kernels/";
    const auto locate = [&](int line) { source += "#line " + std::to_string(line) + " \"" + file + "\"\n"; };
    locate(1);
    std::istringstream lines{std::string(kernelFile(file))};
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        if (line.starts_with(directive)) {
            appendSource(line.substr(directive.size(), line.rfind('"') - directive.size()), seen, source);
            locate(number + 1);
        } else {
            source += (line == "#pragma once" ? "" : line) + '\n';
        }
    }
}

std::string digest(std::string_view bytes)
{
    return std::to_string(std::hash<std::string_view>{}(bytes));
}

/// A cache file is the binary's digest on a line, then the binary. Drivers may crash on a damaged one.
std::optional<cl::Program> load(const cl::Context& context, const cl::Device& device, const std::string& options,
                                const std::filesystem::path& path)
{
    std::ifstream file(path, std::ios::binary);
    std::string expected;
    std::getline(file, expected);
    std::ostringstream contents;
    contents << file.rdbuf();
    const std::string_view binary = contents.view();
    if (digest(binary) != expected)
        return std::nullopt;
    try {
        cl::Program program(context, {device}, cl::Program::Binaries{{binary.begin(), binary.end()}});
        program.build(device, options.c_str());
        return program;
    } catch (const cl::Error&) {
        return std::nullopt;
    }
}

/// Failing to store only makes the next start slower, so errors are ignored.
void store(const cl::Program& program, const std::filesystem::path& path)
{
    cl::Program::Binaries binaries;
    try {
        binaries = program.getInfo<CL_PROGRAM_BINARIES>();
    } catch (const cl::Error&) {
        return;
    }
    const std::string binary(binaries.front().begin(), binaries.front().end());
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    // Several processes may build the same program at once.
    const std::filesystem::path partial = path.string() + "." + std::to_string(std::random_device{}());
    std::ofstream(partial, std::ios::binary) << digest(binary) << '\n' << binary;
    std::filesystem::rename(partial, path, ignored);
    std::filesystem::remove(partial, ignored);
}

} // namespace

cl::Program buildProgram(const cl::Context& context, const cl::Device& device, std::string_view file,
                         const std::string& options, const std::filesystem::path& cacheFolder,
                         const std::function<void(std::string_view)>& compiling)
{
    std::string source;
    std::set<std::string> seen;
    appendSource(std::string(file), seen, source);

    const std::string name = device.getInfo<CL_DEVICE_NAME>();
    const std::string identity =
        name + device.getInfo<CL_DEVICE_VERSION>() + device.getInfo<CL_DRIVER_VERSION>() + options + source;
    const std::filesystem::path path = cacheFolder / (digest(identity) + ".bin");
    if (!cacheFolder.empty()) {
        if (const auto cached = load(context, device, options, path))
            return *cached;
    }

    if (compiling)
        compiling(file);
    cl::Program program(context, source);
    try {
        program.build(device, options.c_str());
    } catch (const cl::BuildError& error) {
        if (error.err() != CL_BUILD_PROGRAM_FAILURE)
            throw;
        throw DeviceError(name + " could not compile " + std::string(file) + "; try another device or driver.\n" +
                          program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device));
    }
    if (!cacheFolder.empty())
        store(program, path);
    return program;
}

std::filesystem::path userCacheFolder()
{
    const auto folderIn = [](const char* variable) {
        const char* value = std::getenv(variable); // NOLINT(concurrency-mt-unsafe): nothing here sets it.
        return std::filesystem::path(value == nullptr ? "" : value);
    };
    const std::filesystem::path named = folderIn("XDG_CACHE_HOME");
    const std::filesystem::path cache = named.is_absolute() ? named : folderIn("HOME") / ".cache";
    return cache.is_absolute() ? cache / "houghscope" / "kernels" : "";
}

} // namespace houghscope
