# Writes OUTPUT, which defines kernelFile() of embedded.h over FILES.
set(code "#include \"kernels/embedded.h\"\n\nstd::string_view houghscope::kernelFile(std::string_view name)\n{\n")
foreach(path IN LISTS FILES)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${CMAKE_CURRENT_LIST_DIR} OUTPUT_VARIABLE name)
    file(READ ${path} text)
    string(APPEND code "    if (name == \"${name}\")\n        return R\"embedded(${text})embedded\";\n")
endforeach()
file(WRITE ${OUTPUT} "${code}    return {};\n}\n")
