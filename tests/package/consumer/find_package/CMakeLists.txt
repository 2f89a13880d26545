# LANGUAGE is C or CXX, and is the only one that this project has.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES ${LANGUAGE})
set_source_files_properties(../consumer.c PROPERTIES LANGUAGE ${LANGUAGE})
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

find_package(floodbench 1.0 REQUIRED)
add_executable(with_shared ../consumer.c)
target_link_libraries(with_shared PRIVATE floodbench::floodbench)

find_package(floodbench 1.0 REQUIRED COMPONENTS static)
add_executable(with_static ../consumer.c)
target_link_libraries(with_static PRIVATE floodbench::static)
