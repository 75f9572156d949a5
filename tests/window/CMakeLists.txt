add_library(houghscope_window_driver STATIC driver.cpp scenes.cpp)
target_link_libraries(houghscope_window_driver PUBLIC houghscope_window)
houghscope_use_qt_test(houghscope_window_driver)

foreach(name present tuning seeing labelling measuring playing lesson random_driving tuning_window)
    houghscope_test(${name} DISPLAY LIBRARIES houghscope_window_driver)
endforeach()
foreach(name correcting saving whole_run)
    houghscope_test(${name} DISPLAY LIBRARIES houghscope_window_driver)
endforeach()
houghscope_test(inspecting DISPLAY LIBRARIES houghscope_window_driver houghscope_test_support)
target_compile_definitions(inspecting_test PRIVATE HOUGHSCOPE_FFMPEG=$<BOOL:${HOUGHSCOPE_FFMPEG}>)
houghscope_test(hand_over LIBRARIES houghscope_window_driver)

target_compile_definitions(tuning_test PRIVATE HOUGHSCOPE_PROGRAM="$<TARGET_FILE:houghscope>")
add_dependencies(tuning_test houghscope)

if(HOUGHSCOPE_FFMPEG)
    houghscope_test(live_demo DISPLAY LIBRARIES houghscope_window_driver ENVIRONMENT ${TEST_CAMERA_ENVIRONMENT})
    add_dependencies(live_demo_test test_camera)
    houghscope_test(network_camera DISPLAY LIBRARIES houghscope_window_driver Qt6::Network)
    # Its macro would need a precompiled header of its own.
    target_compile_options(network_camera_test PRIVATE -UQT_NETWORK_LIB)
endif()
