cmake_minimum_required(VERSION 3.25)
project(Houghscope VERSION 0.2.0 DESCRIPTION "Find lines, segments and circles, live, on OpenCL" LANGUAGES CXX)

option(HOUGHSCOPE_APP "Build the program; without it, core alone, which needs neither Qt nor FFmpeg" ON)
option(HOUGHSCOPE_FFMPEG "Read videos and cameras through FFmpeg; without it, stills only" ON)
option(HOUGHSCOPE_PYTHON "Build the Python module, which needs pybind11" ${HOUGHSCOPE_APP})
option(HOUGHSCOPE_TESTS "Build the tests and the benchmark; those of the program need OpenCV" ON)
option(HOUGHSCOPE_UNITY "Compile each folder as one file: quicker from scratch, slower after an edit" OFF)
set(HOUGHSCOPE_SAMPLES "" CACHE PATH "Folder with cases/, labelled/ and tools/; checks that need it skip without it")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF) # With them, moc 6.4 trips over the standard library's concepts.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # moc needs no library built first.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports these falsely for "text" + std::string, and forgets the library's pragmas against them in a
    # precompiled header. The linter checks bounds instead.
    add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread -Wno-array-bounds)
endif()

find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(yaml-cpp REQUIRED)
find_package(PNG 1.6 REQUIRED)
find_package(ZLIB REQUIRED)
include(GNUInstallDirs)
include(cmake/precompiled.cmake)

add_subdirectory(kernels)
add_subdirectory(core)
add_subdirectory(resources/package/library)
if(HOUGHSCOPE_PYTHON)
    add_subdirectory(app/python)
endif()

if(HOUGHSCOPE_APP)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGL OpenGLWidgets Svg)
    houghscope_precompile(gui HEADERS ${gui_headers} LIBRARIES Qt6::Gui)
    houghscope_precompile(widgets HEADERS ${widget_headers} LIBRARIES Qt6::Widgets)
    add_subdirectory(ui)
    add_subdirectory(app)
    add_subdirectory(resources/package)
endif()

if(HOUGHSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
