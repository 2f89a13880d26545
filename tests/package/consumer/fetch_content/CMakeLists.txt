cmake_minimum_required(VERSION 3.21)
project(consumer VERSION 7 LANGUAGES C)
enable_testing()

include(FetchContent)
FetchContent_Declare(floodbench GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(floodbench)

add_executable(consumer ../consumer.c)
target_link_libraries(consumer PRIVATE floodbench::floodbench)
install(TARGETS consumer)
