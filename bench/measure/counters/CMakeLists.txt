add_library(floodbench_counters STATIC counters.c hardware.c perf_group.c simulation.c)
target_link_libraries(floodbench_counters PUBLIC floodbench_support)
