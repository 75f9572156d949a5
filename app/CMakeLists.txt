include(GNUInstallDirs)

add_subdirectory(io)
add_subdirectory(cli)
add_subdirectory(reference)

add_executable(houghscope main.cpp)
target_link_libraries(houghscope PRIVATE houghscope_cli)
install(TARGETS houghscope)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/window/CMakeLists.txt)
    add_subdirectory(window)
    target_link_libraries(houghscope PRIVATE houghscope_window)
    target_compile_definitions(houghscope PRIVATE HOUGHSCOPE_WINDOW)
endif()
