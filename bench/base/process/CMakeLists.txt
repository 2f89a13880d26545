# A child's peak memory starts from its parent's, so the launcher stays small: it links nothing but
# the C library, even in a sanitizer build.
add_executable(floodbench-launcher descendants.c launcher.c supervisor.c)
target_include_directories(floodbench-launcher PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(floodbench-launcher PRIVATE -fno-sanitize=all)
target_link_options(floodbench-launcher PRIVATE -fno-sanitize=all)
floodbench_helper(floodbench-launcher)

add_library(floodbench_process STATIC capture.c child.c descendants.c interrupts.c supervisor.c)
target_link_libraries(floodbench_process PUBLIC floodbench_support)
add_dependencies(floodbench_process floodbench-launcher)
