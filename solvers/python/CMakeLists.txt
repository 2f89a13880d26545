# Builds the package in python/floodbench under the build folder. setup.py takes its module.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
set(package ${PROJECT_BINARY_DIR}/python/floodbench)

Python_add_library(floodbench_python MODULE WITH_SOABI
    blocks.c kept_memory.c labelling.c module.c pieces.c)
set_target_properties(floodbench_python PROPERTIES
    OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} C_VISIBILITY_PRESET hidden)
target_link_libraries(floodbench_python PRIVATE floodbench_static)
# The library's names stay private, so that another copy in the process can't stand in for them.
target_link_options(floodbench_python PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)

file(GLOB files CONFIGURE_DEPENDS floodbench/*.py)
foreach(file ${files})
    cmake_path(GET file FILENAME name)
    configure_file(${file} ${package}/${name} COPYONLY)
endforeach()
