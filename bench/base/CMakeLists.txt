# A child's peak memory starts from its parent's, so the launcher stays small: it links nothing but
# the C library, even in a sanitizer build.
add_executable(floodbench-launcher process/descendants.c process/launcher.c process/supervisor.c)
target_include_directories(floodbench-launcher PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(floodbench-launcher PRIVATE -fno-sanitize=all)
target_link_options(floodbench-launcher PRIVATE -fno-sanitize=all)
floodbench_helper(floodbench-launcher)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/launcher\\.c$")
add_library(floodbench_base STATIC ${sources})
target_link_libraries(floodbench_base PUBLIC floodbench_generators PkgConfig::GLIB)
target_compile_definitions(floodbench_base PUBLIC
    GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68 GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_68)
# A program loads only the libraries that it calls, so that those which must start fast can do so.
target_link_options(floodbench_base PUBLIC LINKER:--as-needed)
add_dependencies(floodbench_base floodbench-launcher)
