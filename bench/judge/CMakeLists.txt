add_subdirectory(stress)
add_subdirectory(suite)

add_library(floodbench_judge STATIC verdict.c)
target_link_libraries(floodbench_judge PUBLIC floodbench_languages floodbench_problems)
