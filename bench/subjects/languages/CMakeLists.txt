file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(floodbench_languages STATIC ${sources})
target_link_libraries(floodbench_languages PUBLIC floodbench_process)
