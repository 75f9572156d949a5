#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace houghscope {

/// A sentence for each device that listDevices() leaves out, and for each GPU that has no usable driver.
std::vector<std::string> deviceAdvice();

/// What to install or set for each maker of a GPU in `pciFolder` whose PCI vendor number is not among `served`.
std::vector<std::string> driverAdvice(const std::set<std::uint32_t>& served,
                                      const std::filesystem::path& pciFolder = "/sys/bus/pci/devices");

} // namespace houghscope
