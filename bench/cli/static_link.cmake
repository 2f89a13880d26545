# Loading shared libraries would be about a quarter of a typical solve, so the command is linked
# statically where a trial link shows that it can be, without a warning.
option(FLOODBENCH_STATIC_COMMAND "Link the floodbench command statically, if possible" ON)

# libgomp refers to dlopen only to offload to accelerators, which nothing here does.
set(static_flags -static-pie -Wl,--wrap=dlopen,--defsym=__wrap_dlopen=abort)
set(static_libraries)
set(trial_headers "#include <stdlib.h>")
set(trial_calls "")
if(FLOODBENCH_PNG AND PNG_FOUND)
    list(APPEND static_libraries -lpng -lz -lm)
    string(APPEND trial_headers "\n#include <png.h>")
    string(APPEND trial_calls "png_create_read_struct(PNG_LIBPNG_VER_STRING, 0, 0, 0);\n")
endif()
if(FLOODBENCH_OPENMP AND OpenMP_C_FOUND)
    separate_arguments(openmp_flags UNIX_COMMAND "${OpenMP_C_FLAGS}")
    list(APPEND static_libraries ${openmp_flags})
    string(APPEND trial_headers "\n#include <omp.h>")
    string(APPEND trial_calls "omp_get_max_threads();\n")
endif()

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(link_statically FALSE)
if(FLOODBENCH_STATIC_COMMAND AND NOT
   "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} ${CMAKE_EXE_LINKER_FLAGS}" MATCHES "-fsanitize")
    set(trial ${CMAKE_CURRENT_BINARY_DIR}/static_trial)
    file(WRITE ${trial}.c "${trial_headers}\nint main(void) {\n${trial_calls}abort();\n}\n")
    try_compile(FLOODBENCH_STATIC_LINK_WORKS ${trial} SOURCES ${trial}.c
        CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${PNG_INCLUDE_DIRS}"
        LINK_OPTIONS ${static_flags} -Wl,--fatal-warnings
        LINK_LIBRARIES ${static_libraries})
    set(link_statically ${FLOODBENCH_STATIC_LINK_WORKS})
    if(NOT link_statically)
        message(STATUS "No static libc, libpng or OpenMP: floodbench will start more slowly")
    endif()
endif()

if(link_statically)
    # Naming the archive as a file leaves out the shared libraries that its target brings along.
    target_link_libraries(floodbench PRIVATE $<TARGET_FILE:floodbench_static> ${static_libraries})
    target_link_options(floodbench PRIVATE ${static_flags})
    target_sources(floodbench PRIVATE static_start.c)
    # A static PIE with an rpath crashes in glibc's start-up. CMake's own can be withheld, but not
    # one from LDFLAGS, LD_RUN_PATH or a compiler's wrapper.
    set_target_properties(floodbench PROPERTIES
        SKIP_BUILD_RPATH ON INSTALL_RPATH "" INSTALL_RPATH_USE_LINK_PATH OFF)
    add_custom_command(TARGET floodbench POST_BUILD VERBATIM
        COMMAND ${CMAKE_COMMAND} -Dprogram=$<TARGET_FILE:floodbench>
            -P ${CMAKE_CURRENT_SOURCE_DIR}/remove_rpath.cmake)
    add_dependencies(floodbench floodbench_static)
else()
    target_link_libraries(floodbench PRIVATE floodbench_static)
    target_link_options(floodbench PRIVATE LINKER:--as-needed)
endif()
