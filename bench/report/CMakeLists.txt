add_subdirectory(drawing)
add_subdirectory(show)

# sections/ turns results into a document/, which formats/ and charts/ render.
if(NOT JANSSON_INCLUDE_DIR OR NOT JANSSON_LIBRARY)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS charts/*.c document/*.c formats/*.c sections/*.c)
add_library(floodbench_reporting STATIC ${sources})
# A fused multiply-add rounds differently, and the tables must be the same on every CPU.
target_compile_options(floodbench_reporting PRIVATE -ffp-contract=off)
target_link_libraries(floodbench_reporting PUBLIC
    floodbench_results floodbench_drawing floodbench_process)
if(PNG_FOUND)
    target_compile_definitions(floodbench_reporting PRIVATE WITH_THUMBNAILS)
    target_link_libraries(floodbench_reporting PRIVATE PNG::PNG)
endif()

add_executable(floodbench-report main.c output.c readme.c)
target_link_libraries(floodbench-report PRIVATE floodbench_reporting)
floodbench_helper(floodbench-report)
