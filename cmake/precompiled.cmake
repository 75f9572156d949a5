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
