# Defines Houghscope::core. It is an archive, so what it links must be found too.
include(CMakeFindDependencyMacro)
find_dependency(OpenCL)
find_dependency(Threads)
find_dependency(yaml-cpp)
find_dependency(PNG)
include("${CMAKE_CURRENT_LIST_DIR}/HoughscopeTargets.cmake")
