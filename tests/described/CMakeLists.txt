# A sanitizer would change the time and the memory that these are judged by.
foreach(example tomatoes break-a-wall fire)
    add_executable(solve-${example} programs/${example}.c)
    target_include_directories(solve-${example} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_options(solve-${example} PRIVATE -O2 -fno-sanitize=all)
    target_link_options(solve-${example} PRIVATE -fno-sanitize=all)
endforeach()

floodbench_test(described_rules SOURCES rules_test.c)
foreach(script examples faults helpers judging keys contests references texts walls)
    floodbench_script_test(described_${script} ${script}.sh)
endforeach()
