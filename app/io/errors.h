#pragma once

#include "core/error.h"

#include <cstdint>
#include <string>

namespace houghscope {

/// A file or camera could not be read. The message begins with its name.
class InputError : public Error {
public:
    InputError(const std::string& name, const std::string& cause)
        : Error(name + ": " + cause)
    {
    }
    explicit InputError(const Error& named)
        : Error(named)
    {
    }
};

/// A file could not be written. The message begins with its name.
class OutputError : public Error {
public:
    OutputError(const std::string& name, const std::string& cause)
        : Error(name + ": " + cause)
    {
    }
};

enum class CameraFault : std::uint8_t { Missing, Busy, NoPermission, Stalled, Unplugged, Unsupported, Cancelled };

class CameraError : public InputError {
public:
    CameraError(CameraFault fault, const std::string& name, const std::string& cause)
        : InputError(name, cause)
        , m_fault(fault)
    {
    }

    CameraFault fault() const { return m_fault; }

private:
    CameraFault m_fault;
};

} // namespace houghscope
