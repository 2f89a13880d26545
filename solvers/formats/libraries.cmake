# The optional libraries that decode formats, but for libpng, which the drawings need too. Each that
# is found joins `dependencies`, and `decoder_link_flags` for those who link the static library.
include(CheckSymbolExists)
option(FLOODBENCH_DECODERS "Read gzip, TIFF, JPEG, GIF and BMP, if their libraries are there" ON)
set(decoder_link_flags)

# decoder(FORMAT LIBRARY HEADER FUNCTION): enables formats/FORMAT.c if the library has the function.
macro(decoder format library header function)
    string(TOUPPER ${format} name)
    option(FLOODBENCH_${name} "Read ${name} files, if lib${library} is there" ON)
    set_property(GLOBAL APPEND PROPERTY floodbench_decoder_sources
        ${CMAKE_CURRENT_LIST_DIR}/${format}.c)
    if(FLOODBENCH_DECODERS AND FLOODBENCH_${name})
        find_path(FLOODBENCH_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES stb)
        find_library(FLOODBENCH_${name}_LIBRARY ${library})
        if(FLOODBENCH_${name}_INCLUDE_DIR AND FLOODBENCH_${name}_LIBRARY AND
           NOT FLOODBENCH_HAVE_${name})
            unset(FLOODBENCH_HAVE_${name} CACHE)
            set(CMAKE_REQUIRED_INCLUDES ${FLOODBENCH_${name}_INCLUDE_DIR})
            set(CMAKE_REQUIRED_LIBRARIES ${FLOODBENCH_${name}_LIBRARY})
            check_symbol_exists(${function} "stdio.h;${header}" FLOODBENCH_HAVE_${name})
        endif()
        if(FLOODBENCH_HAVE_${name})
            list(APPEND dependencies ${FLOODBENCH_${name}_LIBRARY})
            string(APPEND decoder_link_flags " -l${library}")
            target_compile_definitions(floodbench_objects PRIVATE FLOODBENCH_HAVE_${name})
            target_include_directories(floodbench_objects SYSTEM PRIVATE
                ${FLOODBENCH_${name}_INCLUDE_DIR})
        else()
            message(STATUS "No lib${library}, or too old a one: ${name} files will not be read")
        endif()
    endif()
    if(NOT (FLOODBENCH_DECODERS AND FLOODBENCH_${name} AND FLOODBENCH_HAVE_${name}))
        set_property(GLOBAL APPEND PROPERTY floodbench_formats_left_out ${format})
    endif()
endmacro()

decoder(gzip z zlib.h inflateReset)
decoder(tiff tiff tiffio.h TIFFClientOpenExt)
decoder(jpeg jpeg jpeglib.h jpeg_mem_src)
decoder(gif gif gif_lib.h DGifExtensionToGCB)
decoder(bmp stb stb_image.h stbi_load_from_callbacks)

# iconv loads a module, which the static command can't, so UTF-16 counts as a decoder too.
set_property(GLOBAL APPEND PROPERTY floodbench_decoder_sources ${CMAKE_CURRENT_LIST_DIR}/utf16.c)
target_compile_definitions(floodbench_objects PRIVATE FLOODBENCH_HAVE_UTF16)
