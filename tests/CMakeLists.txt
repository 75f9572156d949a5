find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(XVFB_RUN xvfb-run REQUIRED)

# houghscope_test(NAME [DISPLAY] [LIBRARIES ...] [ENVIRONMENT ...]) builds the Qt Test suite NAME_test.cpp.
# DISPLAY runs it on an X server of its own.
function(houghscope_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test DISPLAY "" "LIBRARIES;ENVIRONMENT")
    add_executable(${name}_test ${name}_test.cpp)
    set_target_properties(${name}_test PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${name}_test PRIVATE Qt6::Test ${test_LIBRARIES})

    set(environment XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/tests/config)
    # The first function of a suite may compile every kernel.
    list(APPEND environment QTEST_FUNCTION_TIMEOUT=900000)
    set(launcher)
    if(test_DISPLAY)
        set(launcher ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1920x1200x24")
        list(APPEND environment QT_QPA_PLATFORM=xcb)
    endif()
    add_test(NAME ${name} COMMAND ${launcher} $<TARGET_FILE:${name}_test>)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment};${test_ENVIRONMENT}" TIMEOUT 900)
endfunction()

add_subdirectory(support)
add_subdirectory(bench)
add_subdirectory(core)
add_subdirectory(app)
add_subdirectory(window)
add_subdirectory(tuning)
add_subdirectory(shipping)
