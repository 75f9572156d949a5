add_subdirectory(io)
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/window/CMakeLists.txt)
    add_subdirectory(window)
endif()
