# What show and the report's thumbnails share. It needs no outside library.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(floodbench_drawing STATIC ${sources})
target_link_libraries(floodbench_drawing PUBLIC floodbench_support)
