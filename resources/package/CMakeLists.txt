# What `cmake --install` installs of the program, and the Debian packages of the program, the library and the module.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

if(HOUGHSCOPE_FFMPEG)
    set(video_types "video/mp4;video/quicktime;video/x-matroska;video/webm;video/x-msvideo;video/mp2t;video/mpeg;")
endif()
file(READ ${PROJECT_SOURCE_DIR}/LICENSE licence)
# Debian requires an address, and the project has none.
set(HOUGHSCOPE_MAINTAINER "The Houghscope authors <nobody@houghscope.invalid>" CACHE STRING "Who makes the packages")
set(CPACK_PACKAGE_CONTACT ${HOUGHSCOPE_MAINTAINER})
string(TIMESTAMP today "%a, %d %b %Y %H:%M:%S +0000" UTC)
foreach(file houghscope.desktop houghscope.metainfo.xml copyright changelog)
    configure_file(${file} ${file} @ONLY)
endforeach()

set(made ${CMAKE_CURRENT_BINARY_DIR})
set(reference ${PROJECT_BINARY_DIR}/reference)
set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS houghscope)
install(FILES ${made}/houghscope.desktop DESTINATION ${data}/applications)
install(FILES ${made}/houghscope.metainfo.xml DESTINATION ${data}/metainfo
    RENAME local.houghscope.Houghscope.metainfo.xml)
install(FILES ../icons/houghscope.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES ${reference}/houghscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${reference}/houghscope.bash DESTINATION ${data}/bash-completion/completions RENAME houghscope)
set(notices ${made}/copyright ${made}/changelog)
install(FILES ${notices} ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${data}/doc/houghscope)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${data}/doc/houghscope)
install(FILES ${notices} DESTINATION ${data}/doc/libhoughscope-dev COMPONENT library)
if(HOUGHSCOPE_PYTHON)
    install(FILES ${notices} DESTINATION ${data}/doc/python3-houghscope COMPONENT python)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_PACKAGE_NAME houghscope)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
"Houghscope finds lines, segments, circles, ellipses and arcs in photos, videos
and camera streams, on a GPU or a CPU. Its window shows every stage of the
Hough transform and tunes it from examples; its command line works through
batches.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/compress_documents.cmake)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded at run time, where dpkg-shlibdeps cannot see them: a driver, and Qt's plug-ins for WebP and Wayland.
set(driver "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME houghscope)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "${driver}, qt6-image-formats-plugins, qt6-wayland")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS bash-completion)

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libhoughscope-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The detector as a C++20 library, for CMake and pkg-config.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
    "${driver}, ocl-icd-opencl-dev, opencl-clhpp-headers, libyaml-cpp-dev, libpng-dev")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SUGGESTS houghscope)

set(CPACK_DEBIAN_PYTHON_PACKAGE_NAME python3-houghscope)
set(CPACK_DEBIAN_PYTHON_PACKAGE_SECTION python)
set(CPACK_DEBIAN_PYTHON_DESCRIPTION "The detector as a Python module, for NumPy arrays.")
set(CPACK_DEBIAN_PYTHON_PACKAGE_DEPENDS
    "${driver}, python3 (>= ${python_version}), python3 (<< ${next_python_version}), python3-numpy")
set(CPACK_DEBIAN_PYTHON_PACKAGE_SUGGESTS houghscope)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
