file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(houghscope_io STATIC ${sources})
target_link_libraries(houghscope_io PUBLIC houghscope_core Qt6::Gui)
