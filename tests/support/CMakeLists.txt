# Tests of bench/base. The other files here serve all the tests.
floodbench_test(support_arguments SOURCES arguments_test.c dying.c LIBRARIES floodbench_support)
floodbench_test(support_files SOURCES files_test.c dying.c LIBRARIES floodbench_support)
floodbench_test(support_options SOURCES options_test.c dying.c LIBRARIES floodbench_support)
floodbench_test(support_output SOURCES output_test.c dying.c LIBRARIES floodbench_support)
floodbench_test(support_programs SOURCES programs_test.c dying.c LIBRARIES floodbench_support)
floodbench_script_test(support_size_limit size_limit_test.sh)
