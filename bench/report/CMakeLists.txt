# sections/ turns results into a document, which render/ writes out. drawing/ pictures an input, for
# show and for the report's thumbnails.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/pdf\\.c$")
if(NOT PNG_FOUND)
    message(STATUS "libpng not found: the show command and the report's thumbnails are left out")
    list(FILTER sources EXCLUDE REGEX "/poster\\.c$")
endif()
add_library(floodbench_report STATIC ${sources})
# A fused multiply-add rounds differently, and the report must be the same on every CPU.
target_compile_options(floodbench_report PRIVATE -ffp-contract=off)
target_link_libraries(floodbench_report PUBLIC floodbench_results floodbench_base
    PRIVATE ${CMAKE_DL_LIBS})
if(PNG_FOUND)
    target_compile_definitions(floodbench_report PRIVATE WITH_THUMBNAILS)
    target_link_libraries(floodbench_report PRIVATE PNG::PNG)
endif()

pkg_check_modules(PANGO IMPORTED_TARGET pangocairo>=1.44 cairo-pdf>=1.16)
if(PANGO_FOUND)
    add_library(floodbench_pdf MODULE pdf/pdf.c)
    set_target_properties(floodbench_pdf PROPERTIES PREFIX "" OUTPUT_NAME pdf)
    target_include_directories(floodbench_pdf PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(floodbench_pdf PRIVATE PkgConfig::PANGO)
    floodbench_helper(floodbench_pdf)
else()
    message(STATUS "cairo or Pango not found: the report's figures will have no PDF files")
endif()
