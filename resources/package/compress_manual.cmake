# Debian wants manual pages compressed, without a name or a time in the header.
file(GLOB_RECURSE pages ${CPACK_TEMPORARY_DIRECTORY}/houghscope.1)
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
