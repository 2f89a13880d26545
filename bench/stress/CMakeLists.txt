add_library(floodbench_suite STATIC case_files.c suite.c)
target_link_libraries(floodbench_suite PUBLIC floodbench_support)
