# The optional libraries that decode formats, but for libpng, which the drawings need too. Each that
# is found joins `dependencies`, and `decoder_link_flags` for those who link the static library.
include(CheckSymbolExists)
option(FLOODBENCH_DECODERS "Read gzip, TIFF, JPEG, GIF and BMP, if their libraries are there" ON)
set(decoder_link_flags)

# decoder(FORMAT LIBRARY HEADER FUNCTION [PREFIX]): enables formats/FORMAT.c if the library has the
# function. The prefix is that of pkg_check_modules, for a library that needs others.
macro(decoder format library header function)
    string(TOUPPER ${format} name)
    option(FLOODBENCH_${name} "Read ${name} files, if lib${library} is there" ON)
    set_property(GLOBAL APPEND PROPERTY floodbench_decoder_sources
        ${CMAKE_CURRENT_LIST_DIR}/${format}.c)
    if(FLOODBENCH_DECODERS AND FLOODBENCH_${name})
        find_path(FLOODBENCH_${name}_INCLUDE_DIR ${header} HINTS ${${ARGN}_INCLUDE_DIRS})
        find_library(FLOODBENCH_${name}_LIBRARY ${library} HINTS ${${ARGN}_LIBRARY_DIRS})
        set(CMAKE_REQUIRED_INCLUDES ${FLOODBENCH_${name}_INCLUDE_DIR} ${${ARGN}_INCLUDE_DIRS})
        set(CMAKE_REQUIRED_LIBRARIES ${FLOODBENCH_${name}_LIBRARY} ${${ARGN}_LINK_LIBRARIES})
        if(FLOODBENCH_${name}_INCLUDE_DIR AND FLOODBENCH_${name}_LIBRARY AND
           NOT FLOODBENCH_HAVE_${name})
            unset(FLOODBENCH_HAVE_${name} CACHE)
            check_symbol_exists(${function} "stdio.h;${header}" FLOODBENCH_HAVE_${name})
        endif()
        if(FLOODBENCH_HAVE_${name})
            list(APPEND dependencies ${CMAKE_REQUIRED_LIBRARIES})
            foreach(each ${library} ${${ARGN}_LIBRARIES})
                string(APPEND decoder_link_flags " -l${each}")
            endforeach()
            target_compile_definitions(floodbench_objects PRIVATE FLOODBENCH_HAVE_${name})
            target_include_directories(floodbench_objects SYSTEM PRIVATE
                ${CMAKE_REQUIRED_INCLUDES})
        else()
            message(STATUS "No lib${library}, or too old a one: ${name} files will not be read")
        endif()
        unset(CMAKE_REQUIRED_INCLUDES)
        unset(CMAKE_REQUIRED_LIBRARIES)
    endif()
    if(NOT (FLOODBENCH_DECODERS AND FLOODBENCH_${name} AND FLOODBENCH_HAVE_${name}))
        set_property(GLOBAL APPEND PROPERTY floodbench_formats_left_out ${format})
    endif()
endmacro()

decoder(gzip z zlib.h inflateReset)
decoder(tiff tiff tiffio.h TIFFGetStrileOffsetWithErr)
decoder(jpeg jpeg jpeglib.h jpeg_mem_src)
decoder(gif gif gif_lib.h DGifExtensionToGCB)
decoder(exif exif libexif/exif-data.h exif_data_load_data)

# gdk-pixbuf's headers and libraries lie in several folders, which only pkg-config knows.
find_package(PkgConfig QUIET)
if(FLOODBENCH_DECODERS AND PKG_CONFIG_FOUND AND NOT CMAKE_CROSSCOMPILING)
    pkg_check_modules(FLOODBENCH_PIXBUF QUIET gdk-pixbuf-2.0)
endif()
decoder(bmp gdk_pixbuf-2.0 gdk-pixbuf/gdk-pixbuf.h gdk_pixbuf_loader_write FLOODBENCH_PIXBUF)

# iconv loads a module, which the static command can't, so UTF-16 counts as a decoder too.
set_property(GLOBAL APPEND PROPERTY floodbench_decoder_sources ${CMAKE_CURRENT_LIST_DIR}/utf16.c)
target_compile_definitions(floodbench_objects PRIVATE FLOODBENCH_HAVE_UTF16)
