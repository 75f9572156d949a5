# Precompiled headers, which halve the time of a build. They hold libraries alone, so no edit to the project renews them.
# A target names the one that fits it: target_precompile_headers(TARGET REUSE_FROM precompiled_NAME).

set(standard_headers
    algorithm array atomic bit charconv chrono cmath condition_variable cstdint cstring filesystem functional map memory
    mutex numbers numeric optional span stdexcept string string_view thread tuple utility variant vector)
set(gui_headers ${standard_headers}
    QAction QDir QFile QFileInfo QGuiApplication QImage QObject QPainter QPainterPath QRegularExpression QStringList QTimer)
set(widget_headers ${gui_headers}
    QApplication QBoxLayout QComboBox QLabel QMainWindow QMenu QMouseEvent QToolButton QWidget)
foreach(headers standard_headers gui_headers widget_headers)
    list(TRANSFORM ${headers} REPLACE ".+" "<\\0>")
endforeach()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")

# houghscope_precompile(NAME HEADERS ... LIBRARIES ...). Its users must link the same libraries, for their flags.
function(houghscope_precompile name)
    cmake_parse_arguments(PARSE_ARGV 1 precompiled "" "" "HEADERS;LIBRARIES")
    add_library(precompiled_${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
    target_link_libraries(precompiled_${name} PRIVATE ${precompiled_LIBRARIES})
    target_precompile_headers(precompiled_${name} PRIVATE ${precompiled_HEADERS})
endfunction()

# With HOUGHSCOPE_UNITY the files of a folder are compiled as one, so their private names must differ.
function(houghscope_unite_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${HOUGHSCOPE_UNITY} UNITY_BUILD_MODE GROUP)
    if(HOUGHSCOPE_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # GCC takes an included file for a header, where a member of a private type would be a mistake.
        target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    endif()
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE folder)
        cmake_path(GET folder PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
endfunction()
