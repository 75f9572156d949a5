file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(houghscope_ui STATIC ${sources})
set_target_properties(houghscope_ui PROPERTIES AUTOMOC ON)
target_link_libraries(houghscope_ui PUBLIC houghscope_core Qt6::Widgets Qt6::OpenGL Qt6::OpenGLWidgets)
