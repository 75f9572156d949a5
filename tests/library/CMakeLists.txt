# The tests of core alone, which use no other library.
add_executable(failed_run ../device/failed_run_test.cpp ../device/failing_calls.cpp)
add_executable(released_program ../released/program.cpp)

# PoCL's LLVM replaces the signal stack, which ASan would then fail to free. ASan refuses the way that Intel's GPU
# driver loads its libraries, so only PoCL is opened.
set(environment OCL_ICD_VENDORS=pocl.icd ASAN_OPTIONS=use_sigaltstack=0
    LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/sanitizers/leaks.supp)
foreach(name failed_run released_program)
    target_link_libraries(${name} PRIVATE houghscope_core ${CMAKE_DL_LIBS})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
endforeach()
