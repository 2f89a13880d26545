# Each NAME_fuzzer.c becomes the program NAME_fuzzer and the test fuzz_NAME, which starts from the
# files in seeds/NAME.
if(NOT FLOODBENCH_FUZZ)
    return()
endif()

# The product counts the branches that it takes. The other tests run the same code, so comparisons,
# which are slow to trace, are traced only where they decide what a file or a name means.
get_directory_property(library_parts DIRECTORY ${PROJECT_SOURCE_DIR}/solvers BUILDSYSTEM_TARGETS)
foreach(target ${library_parts} floodbench_generators floodbench_results floodbench_subjects)
    if(NOT TARGET ${target})
        continue()
    endif()
    target_compile_options(${target} PRIVATE
        -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
    get_target_property(parsers ${target} SOURCES)
    list(FILTER parsers INCLUDE REGEX
        "/(solvers/formats/.*|text[^/]*|generators/(settings|patterns)|bench/results/.*|descri[^/]*)\\.c$")
    if(parsers)
        set_property(SOURCE ${parsers} TARGET_DIRECTORY ${target} APPEND
            PROPERTY COMPILE_OPTIONS -fsanitize-coverage=trace-cmp)
    endif()
endforeach()

add_library(floodbench_fuzzing OBJECT reading.c)
target_compile_options(floodbench_fuzzing PUBLIC -fsanitize=fuzzer-no-link)
target_link_options(floodbench_fuzzing INTERFACE -fsanitize=fuzzer)
target_link_libraries(floodbench_fuzzing PUBLIC
    floodbench_test_support $<TARGET_NAME_IF_EXISTS:floodbench_results>)

file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.c)
if(NOT TARGET floodbench_results)
    list(FILTER fuzzers EXCLUDE REGEX "/(results|description)_fuzzer.c$")
endif()
foreach(source ${fuzzers})
    cmake_path(GET source STEM program)
    string(REGEX REPLACE "_fuzzer$" "" name ${program})
    add_executable(${program} ${source})
    target_link_libraries(${program} PRIVATE floodbench_fuzzing)
    add_test(NAME fuzz_${name} COMMAND
        bash ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:${program}> 4 -seed=1)
    set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz TIMEOUT 600)
endforeach()
if(TARGET description_fuzzer)
    target_link_options(description_fuzzer PRIVATE LINKER:--wrap=die)
endif()
