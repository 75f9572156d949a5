# Debian's libopencv-imgproc-dev comes without CMake or pkg-config files.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4 opencv5 REQUIRED)
find_library(OPENCV_CORE_LIBRARY opencv_core REQUIRED)
find_library(OPENCV_IMGPROC_LIBRARY opencv_imgproc REQUIRED)

add_library(houghscope_test_support STATIC brackets.cpp keys.cpp matching.cpp pictures.cpp plates.cpp scene.cpp)
target_include_directories(houghscope_test_support SYSTEM PUBLIC ${OPENCV_INCLUDE_DIR})
target_link_libraries(houghscope_test_support PUBLIC houghscope_core ${OPENCV_IMGPROC_LIBRARY} ${OPENCV_CORE_LIBRARY})
