# What `cmake --install` installs of core: the archive, the public headers, and the files by which builds find them.
include(CMakePackageConfigHelpers)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/houghscope)
set(config ${CMAKE_INSTALL_LIBDIR}/cmake/Houghscope)
set_target_properties(houghscope_core PROPERTIES EXPORT_NAME core)
install(TARGETS houghscope_core EXPORT Houghscope ARCHIVE COMPONENT library INCLUDES DESTINATION ${headers})
install(EXPORT Houghscope NAMESPACE Houghscope:: FILE HoughscopeTargets.cmake DESTINATION ${config} COMPONENT library)

# Those at the top of core/, and each kind's own.
file(GLOB public CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/core/*.h)
file(GLOB_RECURSE of_kinds RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/core/shapes/*.h)
foreach(header IN LISTS of_kinds)
    cmake_path(GET header STEM name)
    if(header STREQUAL core/shapes/${name}/${name}.h OR name STREQUAL kind_params)
        list(APPEND public ${header})
    endif()
endforeach()
foreach(header IN LISTS public)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${PROJECT_SOURCE_DIR}/${header} DESTINATION ${headers}/${folder} COMPONENT library)
endforeach()

# The source stays compatible, and an archive has no binary interface to keep.
write_basic_package_version_file(HoughscopeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES HoughscopeConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/HoughscopeConfigVersion.cmake
    DESTINATION ${config} COMPONENT library)

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
    OUTPUT_VARIABLE to_headers)
configure_file(houghscope.pc houghscope.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/houghscope.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
