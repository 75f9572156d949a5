# program.cpp is built with core alone, in ../library.
houghscope_test(saved_files DISPLAY LIBRARIES app_test_support houghscope_window_driver)
target_compile_definitions(saved_files_test PRIVATE RELEASED_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
