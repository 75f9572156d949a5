# parser_fuzzer needs clang; docs/formats.md has the commands. Other compilers only check that it compiles.
add_library(parser_fuzz_entry OBJECT parser_fuzz.cpp)
target_link_libraries(parser_fuzz_entry PRIVATE houghscope_core Qt6::Core)

if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # Only the parsers are built again with instrumentation.
    set(parsers
        app/cli/arguments app/cli/detect_options app/cli/syntax
        app/io/address app/io/command_text app/io/files app/io/preset
        core/formats/csv core/formats/labels core/formats/param_rows core/formats/param_table core/formats/preset
        core/formats/overrides core/formats/text core/geometry/region core/geometry/scale
        core/formats/lens_file core/formats/plan core/formats/json_values core/formats/work core/geometry/plane)
    list(TRANSFORM parsers REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0.cpp")
    add_executable(parser_fuzzer EXCLUDE_FROM_ALL parser_fuzz.cpp ${parsers})
    set_target_properties(parser_fuzzer PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_include_directories(parser_fuzzer PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(parser_fuzzer PRIVATE houghscope_core nlohmann_json::nlohmann_json Qt6::Core)
    set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=undefined)
    target_compile_options(parser_fuzzer PRIVATE ${sanitizers} -O1 -g1 -D_GLIBCXX_ASSERTIONS)
    target_link_options(parser_fuzzer PRIVATE ${sanitizers})
endif()
