file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(houghscope_io STATIC ${sources})
target_link_libraries(houghscope_io PUBLIC houghscope_core Qt6::Gui PRIVATE houghscope_ui Qt6::Svg)

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/presets/*.json)
qt_add_resources(houghscope_io presets PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${presets})

target_sources(houghscope_io PRIVATE no_ffmpeg/refusals.cpp)
