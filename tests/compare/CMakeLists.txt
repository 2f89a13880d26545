if(NOT TARGET floodbench-worker)
    return()
endif()
floodbench_test(compare_classify SOURCES classify_test.c LIBRARIES floodbench_measure)

add_library(compare_plugin MODULE repeating_plugin.c)
target_link_libraries(compare_plugin PRIVATE floodbench_static)
floodbench_script_test(compare compare_test.sh $<TARGET_FILE:compare_plugin>)
floodbench_script_test(compare_instructions instructions_test.sh $<TARGET_FILE:compare_plugin>)
