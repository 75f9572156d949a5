find_library(OPENCV_XIMGPROC_LIBRARY opencv_ximgproc REQUIRED)
add_executable(houghscope-bench inspection.cpp main.cpp measure.cpp peers.cpp scaling.cpp)
target_link_libraries(houghscope-bench PRIVATE houghscope_test_support Qt6::Gui ${OPENCV_XIMGPROC_LIBRARY})
