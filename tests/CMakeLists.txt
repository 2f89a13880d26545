find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_LIBRARY)
    message(STATUS "cmocka not found: the tests are left out")
    return()
endif()

add_library(floodbench_test_support INTERFACE)
target_include_directories(floodbench_test_support INTERFACE
    ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/solvers)
target_link_libraries(floodbench_test_support INTERFACE floodbench_generators ${CMOCKA_LIBRARY})

# floodbench_test(NAME SOURCES file... [LIBRARIES target...] [LABELS label...]): a cmocka program.
function(floodbench_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES;LABELS")
    add_executable(test_${name} ${test_SOURCES})
    target_link_libraries(test_${name} PRIVATE ${test_LIBRARIES} floodbench_test_support)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 LABELS "${test_LABELS}")
endfunction()

# floodbench_script_test(NAME SCRIPT [argument...]): a bash script that uses support/harness.sh.
function(floodbench_script_test name script)
    if(FLOODBENCH_HARNESS)
        add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
        set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 LABELS command
            ENVIRONMENT "FLOODBENCH_BUILD=${PROJECT_BINARY_DIR}")
    endif()
endfunction()

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part ${parts})
    cmake_path(GET part PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
