#include "core/runtime/program_cache.h"

#include "core/device.h"
#include "core/error.h"
#include "core/text.h"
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
std::optional<std::string> load(const std::filesystem::path& path)
{
    std::ifstream file(path, std::ios::binary);
    std::string expected;
    std::getline(file, expected);
    std::ostringstream contents;
    contents << file.rdbuf();
    return digest(contents.view()) == expected ? std::optional(contents.str()) : std::nullopt;
}

std::optional<cl::Program> fromBinary(const DeviceState& state, const std::string& binary, const std::string& options)
{
    try {
        cl::Program program(state.context, {state.device}, cl::Program::Binaries{{binary.begin(), binary.end()}});
        program.build(state.device, options.c_str());
        return program;
    } catch (const cl::Error&) {
        return std::nullopt;
    }
}

/// Empty leaves the program to the driver's own cache.
std::string binaryOf(const DeviceState& state, const cl::Program& program)
{
    // For a binary PoCL compiles every kernel a second time, which takes longer than all the rest. Its cache is as
    // quick for the few programs of the CPU variant.
    if (state.info.platform == "Portable Computing Language" && state.variant == KernelVariant::Cpu)
        return {};
    const cl::Program::Binaries binaries = program.getInfo<CL_PROGRAM_BINARIES>();
    return {binaries.front().begin(), binaries.front().end()};
}

/// Failing to store only makes the next start slower, so errors are ignored.
void store(const DeviceState& state, const cl::Program& program, const std::filesystem::path& path)
{
    std::string binary;
    try {
        binary = binaryOf(state, program);
    } catch (const cl::Error&) {
        return;
    }
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    // Several processes may build the same program at once.
    const std::filesystem::path partial = path.string() + "." + std::to_string(std::random_device{}());
    std::ofstream(partial, std::ios::binary) << digest(binary) << '\n' << binary;
    std::filesystem::rename(partial, path, ignored);
    std::filesystem::remove(partial, ignored);
}

cl::Program buildProgram(const DeviceState& state, const std::string& file, const std::string& options)
{
    std::string source;
    std::set<std::string> seen;
    appendSource(file, seen, source);

    const std::string identity =
        state.info.name + state.device.getInfo<CL_DEVICE_VERSION>() + state.info.driver + options + source;
    const std::filesystem::path path = state.cacheFolder / (digest(identity) + ".bin");
    const std::optional<std::string> kept = state.cacheFolder.empty() ? std::nullopt : load(path);
    const bool driverKeepsIt = kept && kept->empty();
    if (kept && !driverKeepsIt) {
        if (const auto cached = fromBinary(state, *kept, options))
            return *cached;
    }

    if (state.compiling && !driverKeepsIt)
        state.compiling(file);
    cl::Program program(state.context, source);
    try {
        program.build(state.device, options.c_str());
    } catch (const cl::BuildError& error) {
        if (error.err() != CL_BUILD_PROGRAM_FAILURE)
            throw;
        throw DeviceError(state.info.name + " could not compile " + file + "; try another device or driver.\n" +
                          std::string(trimmed(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(state.device))));
    }
    if (!state.cacheFolder.empty() && !driverKeepsIt)
        store(state, program, path);
    return program;
}

} // namespace

std::string programFile(std::string_view file, KernelVariant variant)
{
    const std::string defaults = "common/kernels.cl";
    const bool isListed = kernelFile(defaults).find(file) != std::string_view::npos;
    return variant == KernelVariant::Cpu && isListed ? defaults : std::string(file);
}

cl::Program sharedProgram(const DeviceState& state, const std::string& file, const std::string& options)
{
    const std::scoped_lock lock(state.programs->mutex);
    cl::Program& program = state.programs->byName[{file, options}];
    if (program() == nullptr)
        program = buildProgram(state, file, options);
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
