#pragma once

#include <stdexcept>

namespace houghscope {

/// Every message names the cause and, where there is one, the remedy. It is fit to show to the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A parameter is unknown, malformed, out of range or at odds with another.
class ParamError : public Error {
public:
    using Error::Error;
};

/// This frame with these parameters exceeds a stated limit. The pipeline stays usable.
class LimitError : public Error {
public:
    using Error::Error;
};

/// There is no usable OpenCL device, or it failed. Build a new Device and Pipeline to go on.
class DeviceError : public Error {
public:
    using Error::Error;
};

} // namespace houghscope
