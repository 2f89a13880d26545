file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(floodbench_subjects STATIC ${sources})
target_link_libraries(floodbench_subjects PUBLIC floodbench_base PkgConfig::JANSSON ${CMAKE_DL_LIBS})
