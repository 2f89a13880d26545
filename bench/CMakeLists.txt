# Helper programs and peers sit in libexec/floodbench, in the build tree as when installed.
set(FLOODBENCH_HELPER_DIR libexec/floodbench)

# The command and all that it runs, without the tests.
add_custom_target(floodbench_programs)

# floodbench_helper(TARGET): places and installs a helper program or a peer module.
function(floodbench_helper target)
    set_target_properties(${target} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${FLOODBENCH_HELPER_DIR}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${FLOODBENCH_HELPER_DIR})
    add_dependencies(floodbench_programs ${target})
    if(FLOODBENCH_INSTALL)
        install(TARGETS ${target} DESTINATION ${FLOODBENCH_HELPER_DIR})
    endif()
endfunction()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(GLIB IMPORTED_TARGET GLOBAL glib-2.0>=2.68)
    pkg_check_modules(JANSSON IMPORTED_TARGET GLOBAL jansson)
endif()
if(GLIB_FOUND AND JANSSON_FOUND)
    # Each folder uses only those before it. The peers use none, and measure records their versions.
    foreach(folder peers base subjects results measure judge judge/package report)
        add_subdirectory(${folder})
    endforeach()
else()
    message(STATUS "No pkg-config, GLib 2.68 or Jansson: floodbench will have only solve")
    set(FLOODBENCH_HARNESS OFF PARENT_SCOPE)
endif()
add_subdirectory(cli)
add_subdirectory(${PROJECT_SOURCE_DIR}/scripts/package package)
add_dependencies(floodbench_programs floodbench)
