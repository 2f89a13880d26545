add_subdirectory(process)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(floodbench_support STATIC ${sources})
target_link_libraries(floodbench_support PUBLIC floodbench_generators ${CMAKE_DL_LIBS})
