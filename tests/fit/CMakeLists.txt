add_executable(houghscope-fit main.cpp samples.cpp)
target_link_libraries(houghscope-fit PRIVATE houghscope_test_support Qt6::Gui)
