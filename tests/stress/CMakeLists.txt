if(NOT FLOODBENCH_HARNESS)
    return()
endif()

# judged_program(NAME SOURCE...): a sanitizer would change its time, its memory and how it crashes.
function(judged_program name)
    add_executable(${name} ${ARGN})
    target_compile_options(${name} PRIVATE -O2 -fno-sanitize=all)
    target_link_options(${name} PRIVATE -fno-sanitize=all)
endfunction()

judged_program(misbehave misbehave.c)
floodbench_test(child SOURCES test_child.c LIBRARIES floodbench_process)
target_compile_definitions(test_child PRIVATE MISBEHAVE_PATH="$<TARGET_FILE:misbehave>")
add_dependencies(test_child misbehave)
