add_subdirectory(../camera camera)
add_subdirectory(../device device)
add_subdirectory(../fuzz fuzz)

find_program(OPENCV_PYTHON python3 HINTS /usr/bin REQUIRED DOC "A Python that has OpenCV")
find_path(OPENCV_IMGCODECS_INCLUDE opencv2/imgcodecs.hpp PATH_SUFFIXES opencv4 REQUIRED)

add_library(app_test_support STATIC support.cpp)
target_link_libraries(app_test_support PUBLIC houghscope_cli)
houghscope_use_qt_test(app_test_support)
target_compile_definitions(app_test_support PUBLIC
    HOUGHSCOPE_PROGRAM="$<TARGET_FILE:houghscope>"
    HOUGHSCOPE_FFMPEG=$<BOOL:${HOUGHSCOPE_FFMPEG}>)
add_dependencies(app_test_support houghscope)

foreach(suite address arguments detect documents inspect levels opencv_code report stills tuning_commands)
    houghscope_test(${suite} LIBRARIES app_test_support)
endforeach()
houghscope_test(tiff LIBRARIES app_test_support PkgConfig::STILLS)
target_compile_definitions(opencv_code_test PRIVATE
    OPENCV_PYTHON="${OPENCV_PYTHON}" OPENCV_INCLUDE="${OPENCV_IMGCODECS_INCLUDE}" COMPILER="${CMAKE_CXX_COMPILER}")

if(HOUGHSCOPE_FFMPEG)
    find_program(FFMPEG_PROGRAM ffmpeg REQUIRED DOC "Makes the tests' videos")
    houghscope_test(video LIBRARIES app_test_support)
    target_compile_definitions(video_test PRIVATE FFMPEG_PROGRAM="${FFMPEG_PROGRAM}")
    houghscope_test(camera LIBRARIES app_test_support ENVIRONMENT ${TEST_CAMERA_ENVIRONMENT})
    add_dependencies(camera_test test_camera)
endif()

foreach(name part lens)
    add_test(NAME samples_${name} COMMAND ${OPENCV_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/measuring_samples_test.py
        $<TARGET_FILE:houghscope> "${HOUGHSCOPE_SAMPLES}/" ${name})
    set_tests_properties(samples_${name} PROPERTIES
        SKIP_RETURN_CODE 77 ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache)
endforeach()

# After a change to the parameter table: cp build/reference/parameters.md docs/
add_test(NAME parameter_reference_is_current
    COMMAND diff -u ${PROJECT_SOURCE_DIR}/docs/parameters.md ${PROJECT_BINARY_DIR}/reference/parameters.md)
