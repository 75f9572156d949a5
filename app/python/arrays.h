#pragma once

#include "core/analyzer.h"
#include "core/picture_view.h"

#include <pybind11/numpy.h>

// Between NumPy's arrays and the library's values. All of it needs the GIL.
namespace houghscope::python {

/// The view keeps the array alive. The array has two or three dimensions, and one of the native types of SampleType.
PictureView viewOf(const pybind11::array& image);

/// A record for each shape of the kind, with the fields and digits of the JSON, and NaN where that has none.
pybind11::array recordsOf(const Analysis& analysis, std::size_t kindIndex);

/// The fields of those records that are text, by their keys.
using TextColumn = std::pair<std::string, std::vector<std::string>>;
std::vector<TextColumn> textsOf(const Analysis& analysis, std::size_t kind);

template <typename T>
pybind11::array arrayOf(const Plane<T>& plane)
{
    return pybind11::array_t<T>({plane.size.height, plane.size.width}, plane.values.data());
}

/// Blue, green and red.
pybind11::array arrayOf(const Plane<Rgba>& plane);

} // namespace houghscope::python
