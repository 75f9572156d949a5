foreach(suite parity)
    houghscope_test(${suite} LIBRARIES houghscope_test_support)
endforeach()
