file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(floodbench_results STATIC ${sources})
target_link_libraries(floodbench_results PUBLIC floodbench_subjects m)
