add_library(floodbench_volume_trial STATIC trial.c)
target_link_libraries(floodbench_volume_trial PUBLIC floodbench_trial)

floodbench_plain_test(volumes_worked SOURCES worked_test.c LIBRARIES floodbench_volume_trial)
floodbench_plain_test(volumes_measure SOURCES measure_test.c LIBRARIES floodbench_volume_trial)
floodbench_plain_test(volumes_large SOURCES large_test.c LIBRARIES floodbench_volume_trial)
foreach(name random regions masks)
    floodbench_plain_test(volumes_${name} SOURCES ${name}_test.c
        LIBRARIES floodbench_volume_trial LABELS isa threads)
endforeach()

# Spinning threads would starve each other when tests run side by side.
get_directory_property(volume_tests TESTS)
set_property(TEST ${volume_tests} APPEND PROPERTY ENVIRONMENT OMP_WAIT_POLICY=passive)
