#include "core/device.h"

#include <array>
#include <fstream>

namespace houghscope {
namespace {

struct Maker {
    std::uint32_t vendor;
    const char* advice;
};

constexpr std::array makers{
    Maker{0x10de, "An NVIDIA GPU has no usable OpenCL driver: install nvidia-opencl-icd"},
    Maker{0x1002, "An AMD GPU has no usable OpenCL driver: install ROCm's OpenCL runtime, or install mesa-opencl-icd "
                  "23.1 or later and set RUSTICL_ENABLE=radeonsi"},
    Maker{0x8086, "An Intel GPU has no usable OpenCL driver: install intel-opencl-icd, or install mesa-opencl-icd "
                  "23.1 or later and set RUSTICL_ENABLE=iris"}};

std::uint32_t numberIn(const std::filesystem::path& file)
{
    std::uint32_t number = 0;
    std::ifstream(file) >> std::hex >> number;
    return number;
}

} // namespace

std::vector<std::string> driverAdvice(const std::set<std::uint32_t>& served, const std::filesystem::path& pciFolder)
{
    constexpr std::uint32_t displayController = 3;
    std::set<std::uint32_t> present;
    std::error_code ignored;
    for (const auto& device : std::filesystem::directory_iterator(pciFolder, ignored)) {
        if (numberIn(device.path() / "class") >> 16U == displayController)
            present.insert(numberIn(device.path() / "vendor"));
    }
    std::vector<std::string> advice;
    for (const Maker& maker : makers) {
        if (present.contains(maker.vendor) && !served.contains(maker.vendor))
            advice.emplace_back(maker.advice);
    }
    return advice;
}

} // namespace houghscope
