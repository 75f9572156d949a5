add_library(faulty_driver MODULE faulty_driver.cpp)
set_target_properties(faulty_driver PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_include_directories(faulty_driver PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(faulty_driver PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
# It is loaded ahead of any sanitizer's runtime.
target_compile_options(faulty_driver PRIVATE -fno-sanitize=all)
target_link_options(faulty_driver PRIVATE -fno-sanitize=all)

# Two PoCL devices of one kind share their compiled kernels.
houghscope_test(device_fault DISPLAY LIBRARIES app_test_support houghscope_window_driver
    ENVIRONMENT LD_PRELOAD=$<TARGET_FILE:faulty_driver> ASAN_OPTIONS=verify_asan_link_order=0
        "POCL_DEVICES=pthread pthread")
add_dependencies(device_fault_test faulty_driver)
