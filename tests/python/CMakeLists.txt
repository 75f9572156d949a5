# The pytest suites: the module, the installed libraries with the programs that Export writes, and streams.
function(python_test name python suite)
    add_test(NAME ${name} COMMAND ${python} -B -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py)
    houghscope_use_kernels(${name} PYTHONPATH=${PROJECT_BINARY_DIR}/python HOUGHSCOPE_BUILD=${PROJECT_BINARY_DIR}
        CMAKE=${CMAKE_COMMAND} CXX=${CMAKE_CXX_COMPILER} ${ARGN})
endfunction()

foreach(suite arrays module libraries streams)
    python_test(python_${suite} ${Python_EXECUTABLE} ${suite})
endforeach()

# The same module under NumPy 2, which Debian 12 lacks.
set(numpy2 ${CMAKE_CURRENT_BINARY_DIR}/numpy2)
add_test(NAME install_numpy2 COMMAND sh -c [[test -x "$0/bin/pytest" || micromamba create -y -q -p "$0" "$@"]] ${numpy2}
    --override-channels -c conda-forge python=${python_version} numpy=2 pytest)
python_test(python_numpy2 ${numpy2}/bin/python arrays HOUGHSCOPE_NUMPY=2)
set_tests_properties(install_numpy2 PROPERTIES FIXTURES_SETUP numpy2)
set_tests_properties(python_numpy2 PROPERTIES FIXTURES_REQUIRED numpy2)
houghscope_needs(install_numpy2 micromamba)
houghscope_needs(python_numpy2 micromamba)

# Gives the linter its flags; the suite builds it against the installed package.
add_library(consumer OBJECT EXCLUDE_FROM_ALL consumer/consumer.cpp)
target_link_libraries(consumer PRIVATE houghscope_test_support)
