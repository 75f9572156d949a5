# The test of core alone, which uses no other library.
add_executable(failed_run ../device/failed_run_test.cpp ../device/failing_calls.cpp)

# PoCL's LLVM replaces the signal stack, which ASan would then fail to free. ASan refuses the way that Intel's GPU
# driver loads its libraries, so only PoCL is opened.
set(environment OCL_ICD_VENDORS=pocl.icd ASAN_OPTIONS=use_sigaltstack=0
    LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/sanitizers/leaks.supp)
target_link_libraries(failed_run PRIVATE houghscope_core ${CMAKE_DL_LIBS})
add_test(NAME failed_run COMMAND failed_run)
set_tests_properties(failed_run PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
