cmake_minimum_required(VERSION 3.25)
project(Houghscope VERSION 0.1.0 DESCRIPTION "Find lines, segments and circles, live, on OpenCL" LANGUAGES CXX)

option(HOUGHSCOPE_FFMPEG "Read videos and cameras through FFmpeg; without it, stills only" ON)
option(HOUGHSCOPE_TESTS "Build the tests and the benchmark, which need OpenCV" ON)
set(HOUGHSCOPE_SAMPLES "" CACHE PATH "Folder with cases/, labelled/ and tools/; checks that need it skip without it")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF) # With them, moc 6.4 trips over the standard library's concepts.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict) # GCC 12 reports it falsely for "text" + std::string.
endif()

find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGL OpenGLWidgets Svg)

add_subdirectory(kernels)
add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(resources/package)

if(HOUGHSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
