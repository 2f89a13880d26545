# The sources that `gen --package` copies into a problem package.
file(GLOB contest_programs ${PROJECT_SOURCE_DIR}/bench/peers/contest/*)
set(sources grid_validator.c text_validator.c label.c ${contest_programs})
foreach(source ${sources})
    cmake_path(GET source FILENAME name)
    configure_file(${source} ${PROJECT_BINARY_DIR}/${FLOODBENCH_HELPER_DIR}/sources/${name} COPYONLY)
endforeach()
if(FLOODBENCH_INSTALL)
    install(FILES ${sources} DESTINATION ${FLOODBENCH_HELPER_DIR}/sources)
endif()

# Only so that they get the project's warnings.
add_library(floodbench_package_sources OBJECT grid_validator.c text_validator.c label.c)
