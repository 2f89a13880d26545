# sections/ turns results into a document, which render/ writes out. drawing/ pictures an input, for
# show and for the report's thumbnails.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
if(NOT PNG_FOUND)
    message(STATUS "libpng not found: the show command and the report's thumbnails are left out")
    list(FILTER sources EXCLUDE REGEX "/poster\\.c$")
endif()
add_library(floodbench_report STATIC ${sources})
# A fused multiply-add rounds differently, and the report must be the same on every CPU.
target_compile_options(floodbench_report PRIVATE -ffp-contract=off)
target_link_libraries(floodbench_report PUBLIC floodbench_results floodbench_base)
if(PNG_FOUND)
    target_compile_definitions(floodbench_report PRIVATE WITH_THUMBNAILS)
    target_link_libraries(floodbench_report PRIVATE PNG::PNG)
endif()
