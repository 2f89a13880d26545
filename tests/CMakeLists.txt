find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_LIBRARY)
    message(STATUS "cmocka not found: the tests that need it are left out")
endif()

add_library(floodbench_test_support INTERFACE)
target_include_directories(floodbench_test_support INTERFACE
    ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/solvers)
target_link_libraries(floodbench_test_support INTERFACE floodbench_generators)

# floodbench_plain_test(NAME SOURCES file... [LIBRARIES target...] [LABELS label...]): a program
# that passes by exiting with 0. The target tests_LABEL builds all the programs with that label.
function(floodbench_plain_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES;LABELS")
    add_executable(test_${name} ${test_SOURCES})
    target_link_libraries(test_${name} PRIVATE ${test_LIBRARIES} floodbench_test_support)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 LABELS "${test_LABELS}")
    foreach(label ${test_LABELS})
        if(NOT TARGET tests_${label})
            add_custom_target(tests_${label})
        endif()
        add_dependencies(tests_${label} test_${name})
    endforeach()
endfunction()

# floodbench_test(...): the same for a cmocka program. Without cmocka the target is never built,
# but it exists, so that callers can set its properties.
function(floodbench_test name)
    if(CMOCKA_LIBRARY)
        floodbench_plain_test(${name} ${ARGN})
        target_link_libraries(test_${name} PRIVATE ${CMOCKA_LIBRARY})
    else()
        cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES;LABELS")
        add_executable(test_${name} EXCLUDE_FROM_ALL ${test_SOURCES})
    endif()
endfunction()

# floodbench_script_test(NAME SCRIPT [argument...]): a bash script that uses support/harness.sh.
function(floodbench_script_test name script)
    if(FLOODBENCH_HARNESS)
        add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
        set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 LABELS command
            ENVIRONMENT "FLOODBENCH_BUILD=${PROJECT_BINARY_DIR}")
    endif()
endfunction()

# Most folders need the harness and cmocka. These need only the library.
add_subdirectory(sanitizers)
add_subdirectory(solvers)
add_subdirectory(volumes)

if(FLOODBENCH_HARNESS AND CMOCKA_LIBRARY)
    file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
    list(FILTER parts EXCLUDE REGEX "/(sanitizers|solvers|volumes)/CMakeLists.txt$")
    foreach(part ${parts})
        cmake_path(GET part PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endif()
