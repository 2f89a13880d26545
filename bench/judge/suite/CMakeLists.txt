file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(floodbench_suite STATIC ${sources})
target_link_libraries(floodbench_suite PUBLIC floodbench_judge)
