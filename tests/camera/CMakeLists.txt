add_library(test_camera MODULE test_camera.cpp controls.cpp picture.cpp)
set_target_properties(test_camera PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_include_directories(test_camera PRIVATE ${PROJECT_SOURCE_DIR})
# It is loaded into programs of every kind, ahead of any sanitizer's runtime.
target_compile_options(test_camera PRIVATE -O2 -fno-sanitize=all -U_FORTIFY_SOURCE)
target_link_options(test_camera PRIVATE -fno-sanitize=all)

set(TEST_CAMERA_ENVIRONMENT LD_PRELOAD=$<TARGET_FILE:test_camera> ASAN_OPTIONS=verify_asan_link_order=0
    CACHE INTERNAL "Gives a test the camera")
