# The OpenCL C files are embedded as text, and compiled for the device at run time.
file(GLOB kernel_files CONFIGURE_DEPENDS */*.cl */*.h)
add_custom_command(
    OUTPUT embedded_kernels.cpp
    COMMAND ${CMAKE_COMMAND} "-DFILES=${kernel_files}" -DOUTPUT=embedded_kernels.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS ${kernel_files} embed.cmake
    VERBATIM)

add_library(houghscope_kernels OBJECT embedded_kernels.cpp)
target_include_directories(houghscope_kernels PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(houghscope_kernels PRIVATE -Wno-overlength-strings)
