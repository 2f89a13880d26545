if(NOT FLOODBENCH_PYTHON)
    return()
endif()
find_package(Python REQUIRED COMPONENTS Interpreter)
file(GLOB modules CONFIGURE_DEPENDS *_test.py)
foreach(module ${modules})
    cmake_path(GET module STEM name)
    string(REPLACE _test "" topic ${name})
    add_test(NAME python_${topic} COMMAND Python::Interpreter -B -m unittest discover
        -s ${CMAKE_CURRENT_SOURCE_DIR} -p ${name}.py)
    set_tests_properties(python_${topic} PROPERTIES TIMEOUT 600
        ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endforeach()
