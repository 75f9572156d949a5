include(CheckLinkerFlag)
# It links the many suites faster than the default linker does.
check_linker_flag(CXX -fuse-ld=lld HOUGHSCOPE_HAS_LLD)
if(HOUGHSCOPE_HAS_LLD)
    add_link_options(-fuse-ld=lld)
endif()

if(NOT HOUGHSCOPE_APP)
    add_subdirectory(library)
    return()
endif()

find_package(Qt6 REQUIRED COMPONENTS Network Test)

# What Qt Test code is compiled with. The time of a test is spent in the code that it tests, so its own is not optimised.
add_library(qt_test_flags INTERFACE)
target_link_libraries(qt_test_flags INTERFACE Qt6::Test Qt6::Widgets)
# The two macros, which only QFINDTESTDATA reads, would need a precompiled header for each folder.
target_compile_options(qt_test_flags INTERFACE -O0 -UQT_TESTCASE_BUILDDIR -UQT_TESTCASE_SOURCEDIR)
houghscope_precompile(test HEADERS ${widget_headers} <QJsonArray> <QJsonDocument> <QJsonObject> <QProcess> <QTest> <random>
    LIBRARIES qt_test_flags)

# What the linter needs of a build.
add_custom_target(moc)

function(houghscope_use_qt_test target)
    target_link_libraries(${target} PRIVATE qt_test_flags)
    target_precompile_headers(${target} REUSE_FROM precompiled_test)
endfunction()

# houghscope_use_kernels(TEST [ENVIRONMENT...]). All tests share one cache, which two of them fill first if they are run.
function(houghscope_use_kernels test)
    set(environment XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache ${ARGN})
    set_tests_properties(${test} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
    if(NOT test MATCHES ^compile_kernels)
        set_tests_properties(${test} PROPERTIES DEPENDS "compile_kernels_cpu;compile_kernels_gpu")
    endif()
endfunction()

# houghscope_needs(TEST PROGRAM...), for tools that conda-forge lacks. Without one, ctest lists the test as not run.
function(houghscope_needs test)
    foreach(program IN LISTS ARGN)
        find_program(PROGRAM_${program} ${program})
        if(NOT PROGRAM_${program})
            message(NOTICE "The test ${test} will not run: ${program} is not installed.")
            set_tests_properties(${test} PROPERTIES DISABLED ON)
        endif()
    endforeach()
endfunction()

# houghscope_test([FOLDER/]NAME [DISPLAY] [LIBRARIES ...] [ENVIRONMENT ...]) builds the Qt Test suite NAME_test.cpp.
# DISPLAY runs it on an X server of its own.
function(houghscope_test path)
    cmake_path(GET path FILENAME name)
    cmake_parse_arguments(PARSE_ARGV 1 test DISPLAY "" "LIBRARIES;ENVIRONMENT")
    add_executable(${name}_test ${path}_test.cpp)
    set_target_properties(${name}_test PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${name}_test PRIVATE ${test_LIBRARIES})
    houghscope_use_qt_test(${name}_test)
    add_dependencies(moc ${name}_test_autogen)

    set(environment XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/tests/config/${name})
    # The first function of a suite may compile every kernel.
    list(APPEND environment QTEST_FUNCTION_TIMEOUT=900000)
    set(launcher)
    if(test_DISPLAY)
        # Suites that start together would both take the first free number.
        get_property(suites GLOBAL PROPERTY suites_with_display)
        set_property(GLOBAL APPEND PROPERTY suites_with_display ${name})
        list(LENGTH suites count)
        math(EXPR number "100 + 10 * ${count}")
        set(launcher xvfb-run --server-num=${number} --auto-servernum "--server-args=-screen 0 1920x1200x24")
        # PoCL sets this variable as it starts. Adding one moves the environment from under Qt's D-Bus thread.
        list(APPEND environment QT_QPA_PLATFORM=xcb HWLOC_PLUGINS_PATH=/dev/null)
    endif()
    add_test(NAME ${name} COMMAND ${launcher} $<TARGET_FILE:${name}_test>)
    houghscope_use_kernels(${name} ${environment} ${test_ENVIRONMENT})
    if(test_DISPLAY)
        houghscope_needs(${name} xvfb-run)
    endif()
endfunction()

add_subdirectory(support)
add_subdirectory(bench)
add_subdirectory(train)
add_subdirectory(core)
add_subdirectory(app)
add_subdirectory(window)
if(HOUGHSCOPE_PYTHON AND HOUGHSCOPE_FFMPEG)
    add_subdirectory(python)
endif()
add_subdirectory(released)
add_subdirectory(shipping)

# Builds core again, under ASan and with Qt and FFmpeg out of reach, and runs the tests of library/ on it.
add_test(NAME core_alone COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/tests/core_alone --build-generator ${CMAKE_GENERATOR}
    --build-noclean --build-options --no-warn-unused-cli -DHOUGHSCOPE_APP=OFF -DHOUGHSCOPE_UNITY=ON
    -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
    -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
    -DCMAKE_COMPILE_WARNING_AS_ERROR=${CMAKE_COMPILE_WARNING_AS_ERROR}
    "-DCMAKE_CXX_FLAGS=-fsanitize=address -g1 -D_GLIBCXX_ASSERTIONS"
    --test-command ${CMAKE_CTEST_COMMAND} --output-on-failure)
houghscope_use_kernels(core_alone)
