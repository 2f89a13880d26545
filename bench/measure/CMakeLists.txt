file(GLOB counter_sources CONFIGURE_DEPENDS counters/*.c)
add_library(floodbench_counters STATIC ${counter_sources})
target_link_libraries(floodbench_counters PUBLIC floodbench_base)

include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
    enable_language(CXX)
    find_package(benchmark QUIET)
endif()
# The commit is looked up at each build, not at configuration, which may be many commits ago.
add_custom_target(floodbench_commit
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
            -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/commit.c -P ${CMAKE_CURRENT_SOURCE_DIR}/commit.cmake
    BYPRODUCTS commit.c VERBATIM)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
separate_arguments(flags UNIX_COMMAND "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}")
list(FILTER flags EXCLUDE REGEX "[/\"\\]") # paths stay out of results folders
list(JOIN flags " " flags)
set_property(SOURCE machine.c PROPERTY COMPILE_DEFINITIONS
    "BUILD_FLAGS=\"${flags}\""
    "BUILD_COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\""
    "BUILD_OPENCV_VERSION=\"${FLOODBENCH_OPENCV_VERSION}\""
    "BUILD_BENCHMARK_VERSION=\"${benchmark_VERSION}\"")

file(GLOB sources CONFIGURE_DEPENDS *.c worker/case_image.c)
add_library(floodbench_measure STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/commit.c)
target_link_libraries(floodbench_measure PUBLIC floodbench_results floodbench_counters)
add_dependencies(floodbench_measure floodbench_commit)

if(NOT benchmark_FOUND)
    message(STATUS "No C++ compiler or Google Benchmark: bench, compare and race are left out")
    return()
endif()

file(GLOB worker_sources CONFIGURE_DEPENDS worker/*.c worker/*.cpp)
# A worker starts for every sample and reads no image, so it loads no decoder.
add_executable(floodbench-worker ${worker_sources}
    $<TARGET_OBJECTS:floodbench_no_decoders>)
target_compile_features(floodbench-worker PRIVATE cxx_std_17)
target_link_libraries(floodbench-worker PRIVATE
    floodbench_counters floodbench_results benchmark::benchmark)
# Plug-ins start their threads through the worker's pthread_create, which counts them. Symbols are
# bound at the start, so that no timed call pays for it.
target_link_options(floodbench-worker PRIVATE
    LINKER:--export-dynamic-symbol=pthread_create LINKER:-z,now LINKER:--as-needed)
floodbench_helper(floodbench-worker)

add_executable(plain-loop calibration/plain_loop.c)
target_link_libraries(plain-loop PRIVATE floodbench_results)
add_library(slowed_plugin MODULE EXCLUDE_FROM_ALL calibration/slowed_plugin.c)
target_link_libraries(slowed_plugin PRIVATE floodbench_static)
