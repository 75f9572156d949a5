# A user's project, which knows only the installed package.
cmake_minimum_required(VERSION 3.16)
project(Consumer CXX)

find_package(Houghscope 0.1 REQUIRED)
find_path(OPENCV_INCLUDE opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)

add_executable(consumer consumer.cpp)
target_include_directories(consumer SYSTEM PRIVATE ${OPENCV_INCLUDE})
target_link_libraries(consumer PRIVATE Houghscope::core opencv_imgcodecs opencv_core)
