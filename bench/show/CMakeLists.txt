# The drawing needs no outside library, so that the report can use it for thumbnails.
add_library(floodbench_drawing STATIC colour.c picture.c scene.c thaw.c)
target_link_libraries(floodbench_drawing PUBLIC floodbench_support)

if(NOT PNG_FOUND)
    message(STATUS "libpng not found: the show command is left out")
    return()
endif()
add_executable(floodbench-show main.c poster.c terminal.c)
target_link_libraries(floodbench-show PRIVATE floodbench_drawing PNG::PNG)
floodbench_helper(floodbench-show)
