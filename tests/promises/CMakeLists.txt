# What users may rely on for from one release to the next.
floodbench_script_test(promised_symbols symbols_test.sh
    $<TARGET_FILE:floodbench_shared> $<TARGET_FILE:floodbench_static>)

floodbench_script_test(promised_command_line command_line_test.sh)
floodbench_script_test(promised_exit_statuses exit_status_test.sh)
