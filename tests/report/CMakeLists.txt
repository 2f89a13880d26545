if(FLOODBENCH_HARNESS)
    floodbench_test(changes SOURCES changes_test.c LIBRARIES floodbench_report)
endif()

find_package(Python3 3.10 COMPONENTS Interpreter)
if(NOT Python3_FOUND OR NOT FLOODBENCH_HARNESS)
    message(STATUS "Python 3.10 or the harness is missing: the tests of report and show are left out")
    return()
endif()

set(modules report_figures_test report_files_test report_names_test report_formats_test
    report_latex_test report_ties_test report_opening_test report_experiments_test report_pdf_test
    record_test)
if(TARGET floodbench-worker)
    list(APPEND modules compare_folders_test terminal_test)
endif()
find_package(PNG QUIET)
if(PNG_FOUND)
    list(APPEND modules show_test)
endif()
foreach(module ${modules})
    string(REGEX REPLACE "_test$" "" name ${module})
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${module}.py)
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 LABELS command SKIP_RETURN_CODE 77
        ENVIRONMENT "FLOODBENCH_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

floodbench_script_test(find_opencv find_opencv_test.sh ${CMAKE_COMMAND})
if(TARGET floodbench-worker)
    floodbench_script_test(run_script run_script_test.sh)
endif()
if(TARGET floodbench-worker AND TARGET peer_opencv)
    floodbench_script_test(opencv_regions opencv_regions_test.sh)
endif()
