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
floodbench_test(child SOURCES test_child.c LIBRARIES floodbench_base)
target_compile_definitions(test_child PRIVATE MISBEHAVE_PATH="$<TARGET_FILE:misbehave>")
add_dependencies(test_child misbehave)

floodbench_test(groups SOURCES test_groups.c LIBRARIES floodbench_judge)
floodbench_test(shrink SOURCES test_shrink.c LIBRARIES floodbench_judge)

foreach(problem ward walls swans label)
    judged_program(gallery_${problem} gallery/${problem}.c)
endforeach()

add_library(faulty MODULE faulty_plugin.c)
set_target_properties(faulty PROPERTIES PREFIX "")
target_link_libraries(faulty PRIVATE floodbench_static)

add_library(layered MODULE volume_plugin.c)
set_target_properties(layered PROPERTIES PREFIX "")
target_link_libraries(layered PRIVATE floodbench_static)

foreach(script gallery hunt mistakes outputs programs repeat sources variants verdicts volumes)
    floodbench_script_test(stress_${script} ${script}.sh)
endforeach()
