foreach(name saved_files broken_files clean_files netpbm tables reading_flags writers)
    floodbench_test(${name} SOURCES ${name}_test.c expectations.c)
endforeach()

floodbench_test(reader_memory SOURCES memory_test.c expectations.c)
target_link_options(test_reader_memory PRIVATE -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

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

floodbench_test(left_out SOURCES left_out_test.c expectations.c
    $<TARGET_OBJECTS:floodbench_no_decoders>)

get_property(left_out GLOBAL PROPERTY floodbench_formats_left_out)
if(FLOODBENCH_PNG AND PNG_FOUND AND NOT left_out)
    foreach(name masks content containers tables libraries bombs volumes stacks)
        floodbench_script_test(formats_${name} python_test.sh ${name}_test.py)
    endforeach()
endif()
