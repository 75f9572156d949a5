add_executable(houghscope-bench accuracy.cpp first_result.cpp inspection.cpp jobs.cpp main.cpp measure.cpp peers.cpp scaling.cpp
    templates.cpp)
target_link_libraries(houghscope-bench PRIVATE houghscope_test_support Qt6::Gui)

# Peers with large libraries are modules beside the benchmark, which runs without them. `./dev bench` builds NPP's.
find_library(OPENCV_XIMGPROC_LIBRARY opencv_ximgproc)
if(OPENCV_XIMGPROC_LIBRARY)
    add_library(houghscope-edge-drawing MODULE edge_drawing.cpp)
    set_target_properties(houghscope-edge-drawing PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_include_directories(houghscope-edge-drawing PRIVATE ${PROJECT_SOURCE_DIR})
    target_include_directories(houghscope-edge-drawing SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
    target_link_libraries(houghscope-edge-drawing PRIVATE ${OPENCV_XIMGPROC_LIBRARY} ${OPENCV_CORE_LIBRARY})
    add_dependencies(houghscope-bench houghscope-edge-drawing)
endif()
houghscope_unite_folders(houghscope-bench)
