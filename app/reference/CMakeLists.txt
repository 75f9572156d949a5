# The manual page, the completions and docs/parameters.md are made from the tables that the program itself uses.
add_executable(houghscope-reference reference.cpp)
target_link_libraries(houghscope-reference PRIVATE houghscope_cli)
target_precompile_headers(houghscope-reference REUSE_FROM precompiled_gui)

set(folder ${PROJECT_BINARY_DIR}/reference)
set(pages ${folder}/houghscope.1 ${folder}/houghscope.bash ${folder}/parameters.md)
file(MAKE_DIRECTORY ${folder})
set_target_properties(houghscope-reference PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
add_custom_command(OUTPUT ${pages} COMMAND houghscope-reference DEPENDS houghscope-reference WORKING_DIRECTORY ${folder})
add_custom_target(reference ALL DEPENDS ${pages})
