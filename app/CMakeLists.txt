add_subdirectory(io)
add_subdirectory(cli)
add_subdirectory(reference)
add_subdirectory(window)

add_executable(houghscope main.cpp)
target_link_libraries(houghscope PRIVATE houghscope_cli houghscope_window)
