find_package(Threads REQUIRED)
add_library(floodbench_trial STATIC trial.c)
target_link_libraries(floodbench_trial PUBLIC floodbench_test_support)

floodbench_test(solvers_worked SOURCES worked_test.c)
floodbench_test(solvers_errors SOURCES errors_test.c)
floodbench_test(solvers_interface SOURCES interface_test.c)
floodbench_test(solvers_difference SOURCES difference_test.c)
floodbench_plain_test(solvers_tiny SOURCES tiny_test.c LIBRARIES floodbench_trial)
floodbench_plain_test(solvers_random SOURCES random_test.c LIBRARIES floodbench_trial LABELS isa)
floodbench_plain_test(solvers_shortcuts SOURCES shortcuts_test.c
    LIBRARIES floodbench_trial LABELS isa)
floodbench_plain_test(solvers_known_traps SOURCES known_traps_test.c
    LIBRARIES floodbench_trial LABELS isa)
floodbench_plain_test(solvers_threads SOURCES threads_test.c
    LIBRARIES floodbench_trial Threads::Threads $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_C>
    LABELS threads)

floodbench_plain_test(solvers_parallel SOURCES parallel_test.c
    LIBRARIES floodbench_trial LABELS threads)
floodbench_plain_test(solvers_parameters SOURCES parallel_parameters_test.c
    LIBRARIES floodbench_trial $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_C> LABELS threads)
floodbench_plain_test(solvers_fills SOURCES fills_test.c
    LIBRARIES floodbench_trial LABELS isa threads)
floodbench_plain_test(solvers_contexts SOURCES contexts_test.c LIBRARIES floodbench_trial)
floodbench_plain_test(solvers_regions SOURCES regions_test.c
    LIBRARIES floodbench_trial LABELS isa threads)

# Each set of this architecture has a test, which is skipped where the CPU lacks the set.
add_executable(test_solvers_sets sets_test.c)
target_link_libraries(test_solvers_sets PRIVATE floodbench_trial)
add_dependencies(tests_isa test_solvers_sets)
foreach(set avx512 avx2 neon portable)
    if(TARGET floodbench_${set})
        add_test(NAME solvers_set_${set} COMMAND test_solvers_sets ${set})
        set_tests_properties(solvers_set_${set} PROPERTIES LABELS isa SKIP_RETURN_CODE 77)
    endif()
endforeach()

if(TARGET OpenMP::OpenMP_C)
    floodbench_plain_test(solvers_fork SOURCES fork_test.c
        LIBRARIES floodbench_trial Threads::Threads OpenMP::OpenMP_C)
    floodbench_plain_test(solvers_scheduler SOURCES scheduler_test.c
        LIBRARIES floodbench_trial OpenMP::OpenMP_C)
endif()

# A sanitizer's runtime needs memory and threads of its own, which these tests take away.
if(TARGET OpenMP::OpenMP_C AND NOT CMAKE_C_FLAGS MATCHES -fsanitize AND NOT CMAKE_CROSSCOMPILING)
    add_executable(test_solvers_host host_test.c)
    target_include_directories(test_solvers_host PRIVATE ${PROJECT_SOURCE_DIR}/solvers/include)
    target_link_libraries(test_solvers_host PRIVATE OpenMP::OpenMP_C ${CMAKE_DL_LIBS})
    add_dependencies(test_solvers_host floodbench_shared)
    foreach(scenario late_load little_memory few_processes unload)
        add_test(NAME solvers_host_${scenario}
            COMMAND test_solvers_host $<TARGET_FILE:floodbench_shared> ${scenario})
    endforeach()
    add_test(NAME solvers_host_large_stacks
        COMMAND test_solvers_host $<TARGET_FILE:floodbench_shared> little_memory)
    set_tests_properties(solvers_host_large_stacks PROPERTIES ENVIRONMENT OMP_STACKSIZE=100M)
endif()

floodbench_plain_test(solvers_giant SOURCES giant_test.c LIBRARIES floodbench_trial)
set_tests_properties(solvers_giant PROPERTIES TIMEOUT 3600)

# OpenMP grants two threads, however many are asked for.
add_test(NAME solvers_few_threads COMMAND test_solvers_threads)
set_tests_properties(solvers_few_threads PROPERTIES
    LABELS threads ENVIRONMENT "OMP_THREAD_LIMIT=2;KMP_WARNINGS=0")

add_executable(test_solvers_full_size full_size_test.c)
target_link_libraries(test_solvers_full_size PRIVATE floodbench_trial)
foreach(problem ward walls swans label)
    add_test(NAME solvers_full_size_${problem} COMMAND test_solvers_full_size ${problem})
endforeach()

# Spinning threads would starve each other when tests run side by side.
get_directory_property(solver_tests TESTS)
set_property(TEST ${solver_tests} APPEND PROPERTY ENVIRONMENT OMP_WAIT_POLICY=passive)
