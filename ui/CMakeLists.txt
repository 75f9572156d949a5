add_subdirectory(overlay)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp *.h)
list(FILTER sources EXCLUDE REGEX ^overlay/)
add_library(houghscope_ui STATIC ${sources})
set_target_properties(houghscope_ui PROPERTIES AUTOMOC ON)
target_link_libraries(houghscope_ui PUBLIC houghscope_overlay Qt6::Widgets Qt6::OpenGL Qt6::OpenGLWidgets)
target_precompile_headers(houghscope_ui REUSE_FROM precompiled_widgets)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resource_files CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/shaders/* ${resources}/style.qss)
qt_add_resources(houghscope_ui looks PREFIX /houghscope BASE ${resources} FILES ${resource_files})
houghscope_unite_folders(houghscope_ui)
