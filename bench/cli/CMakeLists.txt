file(GLOB solving CONFIGURE_DEPENDS solve*.c options.c)

# Built again without their libraries, these formats stand in for the library's own in the programs
# that have to start fast. See solve_handover.c.
get_property(decoder_sources GLOBAL PROPERTY floodbench_decoder_sources)
add_library(floodbench_no_decoders OBJECT ${decoder_sources})
target_include_directories(floodbench_no_decoders PRIVATE
    ${PROJECT_SOURCE_DIR}/solvers ${PROJECT_SOURCE_DIR}/solvers/include)
set_target_properties(floodbench_no_decoders PROPERTIES POSITION_INDEPENDENT_CODE ON)

# The command itself needs only the library, so it takes its few files from the layers below.
set(borrowed base/arguments.c base/command_line.c base/diagnostics.c base/environment.c base/files.c
    base/leftovers.c base/memory.c base/outputs.c base/programs.c subjects/input_file.c
    subjects/selection.c)
list(TRANSFORM borrowed PREPEND ../)
add_executable(floodbench main.c commands.c ${solving} ${borrowed}
    $<TARGET_OBJECTS:floodbench_no_decoders>)
target_include_directories(floodbench PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/solvers/include)
include(static_link.cmake)
set_target_properties(floodbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS floodbench)

if(NOT TARGET floodbench_subjects)
    return()
endif()

# A plug-in's whole process is timed too, so it has a small program of its own.
add_executable(floodbench-solve helper_main.c commands.c plugin_solve.c ${solving}
    $<TARGET_OBJECTS:floodbench_no_decoders>)
target_link_libraries(floodbench-solve PRIVATE floodbench_subjects)
floodbench_helper(floodbench-solve)

# Every command whose libraries are there.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(main|static_start)\\.c$")
if(NOT TARGET floodbench-worker)
    list(FILTER sources EXCLUDE REGEX "/(bench|race|compare|measuring)[^/]*$")
endif()
if(NOT PNG_FOUND)
    list(FILTER sources EXCLUDE REGEX "/show[^/]*$")
endif()
add_executable(floodbench-tools ${sources})
target_link_libraries(floodbench-tools PRIVATE floodbench_report floodbench_judge floodbench_measure)
if(TARGET floodbench-worker)
    add_dependencies(floodbench-tools floodbench-worker)
endif()
floodbench_helper(floodbench-tools)
