add_executable(houghscope-strips strips.cpp)
target_link_libraries(houghscope-strips PRIVATE houghscope_core)
