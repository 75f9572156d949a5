foreach(suite analysis/analyzer analysis/pipeline analysis/tracking edges/parity formats/formats geometry/scale
    shapes/circles shapes/kinds shapes/lines tuning/explain tuning/tune)
    houghscope_test(${suite} LIBRARIES houghscope_test_support)
endforeach()

# Oclgrind reports faults without failing the program, and cannot interpret all that its optimiser produces.
find_program(OCLGRIND oclgrind REQUIRED)
add_executable(every_kernel every_kernel.cpp)
set_target_properties(every_kernel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(every_kernel PRIVATE houghscope_test_support)
foreach(shape cpu gpu)
    add_test(NAME oclgrind_${shape} COMMAND ${OCLGRIND} --data-races --check-api --build-options "-cl-opt-disable -Dalways_inline=" $<TARGET_FILE:every_kernel> ${shape})
    set_tests_properties(oclgrind_${shape} PROPERTIES FAIL_REGULAR_EXPRESSION "Kernel:;Oclgrind;OCLGRIND"
        ENVIRONMENT_MODIFICATION XDG_CACHE_HOME=unset: TIMEOUT 900)
    add_test(NAME compile_kernels_${shape} COMMAND every_kernel ${shape})
    houghscope_use_kernels(compile_kernels_${shape})
endforeach()

function(samples_test name)
    add_test(NAME samples_${name}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/samples.sh $<TARGET_FILE:houghscope> "${HOUGHSCOPE_SAMPLES}/" ${ARGN})
    houghscope_use_kernels(samples_${name})
    set_tests_properties(samples_${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()
samples_test(parity cases parity)
samples_test(shapes cases shapes)
if(HOUGHSCOPE_FFMPEG)
    samples_test(files cases files)
    samples_test(can can)
endif()
samples_test(circles score circles 0.97 0.95)
samples_test(segments score segments 0.58 0)
