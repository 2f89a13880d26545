floodbench_test(statistics SOURCES statistics_test.c LIBRARIES floodbench_results)
floodbench_test(results_text SOURCES text_test.c LIBRARIES floodbench_results)
floodbench_test(results_format SOURCES format_test.c LIBRARIES floodbench_results)
target_compile_definitions(test_results_format PRIVATE
    "STORED_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}/format-1\""
    "FORMAT_2_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}/format-2\""
    "FORMAT_3_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}/format-3\"")

if(NOT TARGET floodbench-worker)
    return()
endif()
floodbench_test(plan SOURCES plan_test.c LIBRARIES floodbench_measure)
floodbench_test(topology SOURCES topology_test.c LIBRARIES floodbench_measure)

find_package(Threads REQUIRED)
set(modules plain any_order threaded binary simd)
set(traits 0 FB_ANY_LABEL_ORDER FB_USES_THREADS FB_BINARY_ONLY FB_USES_SIMD)
foreach(name trait IN ZIP_LISTS modules traits)
    add_library(subtle_${name} MODULE subtle_plugin.c)
    set_target_properties(subtle_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name})
    target_link_libraries(subtle_${name} PRIVATE floodbench_static Threads::Threads)
    target_compile_definitions(subtle_${name} PRIVATE SUBTLE_TRAITS=${trait})
endforeach()

foreach(name bench bench_plugins bench_faults bench_guards bench_files bench_data_sets
        bench_experiments resume shards race race_sources)
    floodbench_script_test(${name} ${name}_test.sh)
endforeach()

add_library(counting_plugin MODULE counting_plugin.c)
target_link_libraries(counting_plugin PRIVATE floodbench_static)
floodbench_script_test(tuning tuning_test.sh $<TARGET_FILE:counting_plugin>)
