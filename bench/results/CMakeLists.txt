find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(floodbench_results STATIC ${sources})
target_include_directories(floodbench_results SYSTEM PUBLIC ${JANSSON_INCLUDE_DIR})
target_link_libraries(floodbench_results PUBLIC floodbench_support ${JANSSON_LIBRARY} m)
