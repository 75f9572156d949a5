# Paints shapes on any paint device, so it needs no widgets.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(houghscope_overlay STATIC ${sources})
target_link_libraries(houghscope_overlay PUBLIC houghscope_core Qt6::Gui)
target_precompile_headers(houghscope_overlay REUSE_FROM precompiled_gui)
houghscope_unite_folders(houghscope_overlay)
