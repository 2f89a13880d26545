# Tests of bench/base, bench/subjects and the frame of bench/cli. Other files serve all the tests.
foreach(part arguments files output programs subjects)
    floodbench_test(support_${part} SOURCES ${part}_test.c dying.c LIBRARIES floodbench_subjects)
endforeach()
floodbench_test(support_options SOURCES options_test.c dying.c
    ${PROJECT_SOURCE_DIR}/bench/cli/options.c LIBRARIES floodbench_subjects)

add_library(no_attributes MODULE no_attributes.c)
target_compile_options(no_attributes PRIVATE -fno-sanitize=all)
target_link_options(no_attributes PRIVATE -fno-sanitize=all)
floodbench_script_test(support_guard guard_test.sh $<TARGET_FILE:no_attributes>)
floodbench_script_test(support_layers layers_test.sh)
floodbench_script_test(support_lean lean_test.sh)
floodbench_script_test(support_size_limit size_limit_test.sh)
