# Debian wants manual pages and changelogs compressed, without a name or a time in the header.
file(GLOB_RECURSE documents ${CPACK_TEMPORARY_DIRECTORY}/houghscope.1 ${CPACK_TEMPORARY_DIRECTORY}/changelog)
execute_process(COMMAND gzip -9n ${documents} COMMAND_ERROR_IS_FATAL ANY)
