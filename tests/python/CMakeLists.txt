# The pytest suites: the module, the installed libraries with the programs that Export writes, and streams.
foreach(suite module libraries streams)
    add_test(NAME python_${suite} COMMAND ${Python_EXECUTABLE} -B -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py)
    houghscope_use_kernels(python_${suite} PYTHONPATH=${PROJECT_BINARY_DIR}/python HOUGHSCOPE_BUILD=${PROJECT_BINARY_DIR}
        CMAKE=${CMAKE_COMMAND} CXX=${CMAKE_CXX_COMPILER})
endforeach()

# Gives the linter its flags; the suite builds it against the installed package.
add_library(consumer OBJECT EXCLUDE_FROM_ALL consumer/consumer.cpp)
target_link_libraries(consumer PRIVATE houghscope_test_support)
