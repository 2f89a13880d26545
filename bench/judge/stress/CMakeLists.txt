file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(floodbench_stress STATIC ${sources})
target_link_libraries(floodbench_stress PUBLIC floodbench_judge floodbench_suite floodbench_plugins)

add_executable(floodbench-stress main.c)
target_link_libraries(floodbench-stress PRIVATE floodbench_stress)
floodbench_helper(floodbench-stress)
