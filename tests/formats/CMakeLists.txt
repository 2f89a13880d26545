foreach(name saved_files broken_files clean_files netpbm writers)
    floodbench_test(${name} SOURCES ${name}_test.c expectations.c)
endforeach()

floodbench_test(reader_memory SOURCES memory_test.c expectations.c)
target_link_options(test_reader_memory PRIVATE -Wl,--wrap=malloc,--wrap=realloc,--wrap=free)

if(FLOODBENCH_PNG AND PNG_FOUND)
    floodbench_test(png SOURCES png_test.c png_maker.c expectations.c LIBRARIES PNG::PNG)
    target_sources(test_reader_memory PRIVATE png_maker.c)
    target_link_libraries(test_reader_memory PRIVATE PNG::PNG)
    target_compile_definitions(test_reader_memory PRIVATE FLOODBENCH_HAVE_PNG)
    floodbench_script_test(outside_grids outside_grids.sh)
endif()

floodbench_script_test(solve_command solve_command.sh)
floodbench_script_test(solve_streams solve_streams.sh)
floodbench_script_test(solve_limits solve_limits.sh)
floodbench_script_test(judge_samples judge_samples.sh)
