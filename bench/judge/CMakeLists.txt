file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(floodbench_judge STATIC ${sources})
target_link_libraries(floodbench_judge PUBLIC floodbench_measure)
