add_library(floodbench_plugins STATIC plugin.c roster.c)
target_link_libraries(floodbench_plugins PUBLIC floodbench_process ${CMAKE_DL_LIBS})
