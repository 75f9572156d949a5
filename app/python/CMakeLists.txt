# The system's Python, which the .deb is for, unless pip or -DPython_EXECUTABLE names another.
find_program(Python_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED CONFIG)

# The package is whole in the build folder too: PYTHONPATH=build/python.
set(package ${PROJECT_BINARY_DIR}/python/houghscope)
Python_add_library(houghscope_native MODULE WITH_SOABI arrays.cpp native.cpp)
target_link_libraries(houghscope_native PRIVATE houghscope_core pybind11::headers)
target_link_options(houghscope_native PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(houghscope_native PROPERTIES
    OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden)
set_source_files_properties(native.cpp PROPERTIES COMPILE_DEFINITIONS HOUGHSCOPE_VERSION="${PROJECT_VERSION}")

set(files __init__.py _native.pyi py.typed)
foreach(file IN LISTS files)
    configure_file(houghscope/${file} ${package}/${file} COPYONLY)
endforeach()
add_custom_command(OUTPUT ${package}/__init__.pyi
    COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/make_stub.py $<TARGET_FILE:houghscope_native>
    DEPENDS houghscope_native make_stub.py ${package}/__init__.py)
add_custom_target(python ALL DEPENDS ${package}/__init__.pyi)

# Where Python looks depends on the prefix, which `cmake --install` may yet change.
install(CODE "
    set(python_folder lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages)
    if(\"${SKBUILD}\" GREATER 0)
        set(python_folder .)
    elseif(\"${Python_SITEARCH}\" MATCHES dist-packages$ AND CMAKE_INSTALL_PREFIX MATCHES /usr$)
        set(python_folder lib/python3/dist-packages)
    elseif(\"${Python_SITEARCH}\" MATCHES dist-packages$ AND CMAKE_INSTALL_PREFIX MATCHES /usr/local$)
        string(REPLACE site- dist- python_folder \${python_folder})
    endif()" COMPONENT python)
list(APPEND files __init__.pyi)
list(TRANSFORM files PREPEND ${package}/)
install(TARGETS houghscope_native DESTINATION \${python_folder}/houghscope COMPONENT python)
install(FILES ${files} DESTINATION \${python_folder}/houghscope COMPONENT python)
set(python_version ${Python_VERSION_MAJOR}.${Python_VERSION_MINOR} PARENT_SCOPE)
math(EXPR next_minor "${Python_VERSION_MINOR} + 1")
set(next_python_version ${Python_VERSION_MAJOR}.${next_minor} PARENT_SCOPE)
