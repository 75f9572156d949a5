file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(houghscope_cli STATIC ${sources})
target_link_libraries(houghscope_cli PUBLIC houghscope_io)
set_source_files_properties(help.cpp PROPERTIES COMPILE_DEFINITIONS HOUGHSCOPE_VERSION="${PROJECT_VERSION}")
