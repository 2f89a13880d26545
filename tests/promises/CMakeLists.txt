# What users may rely on for all of version 1.
floodbench_test(promised_header SOURCES header_test.c)
floodbench_script_test(promised_symbols symbols_test.sh
    $<TARGET_FILE:floodbench_shared> $<TARGET_FILE:floodbench_static>)

add_library(version_1_plugin MODULE version_1_plugin.c)
target_include_directories(version_1_plugin PRIVATE ${PROJECT_SOURCE_DIR})
floodbench_script_test(promised_plugin plugin_test.sh $<TARGET_FILE:version_1_plugin>)

floodbench_script_test(promised_command_line command_line_test.sh)
floodbench_script_test(promised_exit_statuses exit_status_test.sh)
