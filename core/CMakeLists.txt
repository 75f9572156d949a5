file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/presets/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${presets})
foreach(path IN LISTS presets)
    cmake_path(GET path STEM name)
    file(READ ${path} text)
    string(APPEND preset_rows "{\"${name}\", R\"preset(${text})preset\"},\n")
endforeach()
file(CONFIGURE OUTPUT built_in_presets.cpp @ONLY CONTENT [[
#include "core/formats/built_in_presets.h"

const std::map<std::string, std::string>& houghscope::presetTexts()
{
    static const std::map<std::string, std::string> texts{@preset_rows@};
    return texts;
}
]])

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(houghscope_core STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/built_in_presets.cpp $<TARGET_OBJECTS:houghscope_kernels>)
add_library(Houghscope::core ALIAS houghscope_core)
target_include_directories(houghscope_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(houghscope_core PUBLIC cxx_std_20)
# Before 0.8, yaml-cpp's target has no namespace.
if(TARGET yaml-cpp::yaml-cpp)
    set(yaml yaml-cpp::yaml-cpp)
else()
    set(yaml yaml-cpp)
endif()
target_link_libraries(houghscope_core PUBLIC OpenCL::OpenCL Threads::Threads
    PRIVATE ${yaml} PNG::PNG ZLIB::ZLIB
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:Eigen3::Eigen>)
target_precompile_headers(houghscope_core PRIVATE ${standard_headers} <core/opencl.h>)
# The tables of the line accumulator must round as OpenCV's do.
target_compile_options(houghscope_core PRIVATE -ffp-contract=off)
# Nothing reads errno or the floating-point flags, and keeping them would stop loops from being vectorised.
target_compile_options(houghscope_core PRIVATE -fno-math-errno -fno-trapping-math)
# The one archive goes into programs and into shared objects, such as the Python module, and is as fast in both.
set_target_properties(houghscope_core houghscope_kernels PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(houghscope_core PRIVATE -fno-semantic-interposition)
houghscope_unite_folders(houghscope_core)
