# What users may rely on for from one release to the next.
floodbench_script_test(promised_symbols symbols_test.sh
    $<TARGET_FILE:floodbench_shared> $<TARGET_FILE:floodbench_static>)

floodbench_script_test(promised_command_line command_line_test.sh)
floodbench_script_test(promised_exit_statuses exit_status_test.sh)

# The examples of release 1.1's manual. Edit one only to apply a step of CHANGELOG.md.
file(GLOB pages CONFIGURE_DEPENDS version_1/*.md)
foreach(page ${pages})
    cmake_path(GET page STEM name)
    floodbench_script_test(promised_docs_${name} old_docs_test.sh ${page} "${CMAKE_C_FLAGS}")
endforeach()
if(FLOODBENCH_PYTHON)
    find_package(Python REQUIRED COMPONENTS Interpreter)
    add_test(NAME promised_docs_python
        COMMAND Python::Interpreter -B -m doctest ${CMAKE_CURRENT_SOURCE_DIR}/version_1/python.txt)
    set_tests_properties(promised_docs_python PROPERTIES
        ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endif()
