add_test(NAME installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
houghscope_use_kernels(installed)
houghscope_needs(installed desktop-file-validate appstreamcli)
