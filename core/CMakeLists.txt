file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(houghscope_core STATIC ${sources})
target_include_directories(houghscope_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(houghscope_core PUBLIC OpenCL::OpenCL Threads::Threads PRIVATE houghscope_kernels nlohmann_json::nlohmann_json)
# Before 0.8, yaml-cpp's target has no namespace.
target_link_libraries(houghscope_core PRIVATE Eigen3::Eigen $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
target_precompile_headers(houghscope_core PRIVATE ${standard_headers} <core/opencl.h>)
# The tables of the line accumulator must round as OpenCV's do.
target_compile_options(houghscope_core PRIVATE -ffp-contract=off)
