option(FLOODBENCH_PORTABLE_ONLY "Build the kernels for the portable instruction set alone" OFF)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.c simd/*.c engines/*.c formats/*.c problems/*.c)
set(per_set_sources ${sources})
list(FILTER per_set_sources INCLUDE REGEX
    "/(engines/|problems/[^/]*/(rowsweep|bitset|auto|packed))[^/]*$")
list(REMOVE_ITEM sources ${per_set_sources})

function(floodbench_object_library target)
    add_library(${target} OBJECT ${ARGN})
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_include_directories(${target} PRIVATE . include)
    set(objects ${objects} $<TARGET_OBJECTS:${target}> PARENT_SCOPE)
endfunction()

# instruction_set(NAME PROCESSORS VECTOR-BYTES [FLAG...]): builds a row of simd/sets.h. These files
# say where they want vectors; gathering their scalar stores into more only slows them.
macro(instruction_set name processors vector_bytes)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(${processors})$")
        floodbench_object_library(floodbench_${name} ${per_set_sources})
        target_compile_options(floodbench_${name} PRIVATE ${ARGN} -fno-tree-slp-vectorize)
        target_compile_definitions(floodbench_${name} PRIVATE
            FB_SET_NAME="${name}" FB_SET_HEADER="simd/${name}.h" FB_VECTOR_BYTES=${vector_bytes})
    endif()
endmacro()

set(objects)
set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt -mlzcnt)
if(NOT FLOODBENCH_PORTABLE_ONLY)
    instruction_set(avx512 "x86_64|AMD64" 64 ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl
        -mavx512vbmi -mavx512vbmi2 -mavx512bitalg -mavx512vpopcntdq)
    instruction_set(avx2 "x86_64|AMD64" 32 ${avx2_flags})
    instruction_set(neon "aarch64|arm64" 16)
endif()
instruction_set(portable ".*" 16)

floodbench_object_library(floodbench_objects ${sources})
target_compile_definitions(floodbench_objects PRIVATE FLOODBENCH_VERSION="${PROJECT_VERSION}")
if(FLOODBENCH_PORTABLE_ONLY)
    target_compile_definitions(floodbench_objects PRIVATE FB_PORTABLE_ONLY)
endif()
# Otherwise the tight loops of bfs and unionfind gain or lose 15% by where the linker puts them.
target_compile_options(floodbench_objects PRIVATE -falign-functions=64
    "$<$<C_COMPILER_ID:GNU>:-falign-loops=64;-falign-jumps=32>")
# glibc's x86_cpu_active shifts a signed 1 into the sign bit for AVX512VL.
set_source_files_properties(simd/sets.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=shift-base)

set(dependencies)
if(FLOODBENCH_OPENMP AND OpenMP_C_FOUND)
    list(APPEND dependencies OpenMP::OpenMP_C)
endif()
if(FLOODBENCH_PNG AND PNG_FOUND)
    list(APPEND dependencies PNG::PNG)
    target_compile_definitions(floodbench_objects PRIVATE FLOODBENCH_HAVE_PNG)
endif()
include(formats/libraries.cmake)
target_link_libraries(floodbench_objects PRIVATE ${dependencies})

add_library(floodbench_static STATIC ${objects})
add_library(floodbench_shared SHARED ${objects})
foreach(library floodbench_static floodbench_shared)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME floodbench)
    target_link_libraries(${library} PRIVATE ${dependencies})
    target_include_directories(${library} PUBLIC
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
endforeach()
set_target_properties(floodbench_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
# OpenMP's workers outlive a solve, and would crash the host if dlclose unloaded their code.
target_link_options(floodbench_shared PRIVATE LINKER:-z,nodelete)

add_library(floodbench::static ALIAS floodbench_static)
if(BUILD_SHARED_LIBS)
    add_library(floodbench::floodbench ALIAS floodbench_shared)
else()
    add_library(floodbench::floodbench ALIAS floodbench_static)
endif()

if(FLOODBENCH_INSTALL)
    include(package/install.cmake)
elseif(NOT PROJECT_IS_TOP_LEVEL)
    # A parent project builds only the kind of library that it links.
    set_target_properties(floodbench_static floodbench_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
