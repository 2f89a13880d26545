# Installs the libraries and header, with pkg-config and CMake descriptions that can be moved.
include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/floodbench)

install(FILES include/floodbench.h TYPE INCLUDE)

# An export set each, so that only users of the static library need its dependencies.
set_target_properties(floodbench_shared PROPERTIES EXPORT_NAME floodbench)
set_target_properties(floodbench_static PROPERTIES EXPORT_NAME static)
foreach(kind shared static)
    install(TARGETS floodbench_${kind} EXPORT floodbench-${kind}
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT floodbench-${kind} NAMESPACE floodbench:: DESTINATION ${config_folder})
endforeach()

set(uses_openmp 0)
set(uses_png 0)
set(private_libraries "${decoder_link_flags}")
if(OpenMP::OpenMP_C IN_LIST dependencies)
    set(uses_openmp 1)
    string(APPEND private_libraries " ${OpenMP_C_FLAGS}")
endif()
if(PNG::PNG IN_LIST dependencies)
    set(uses_png 1)
    string(APPEND private_libraries " -lpng -lz -lm")
endif()

configure_file(package/floodbench-config.cmake.in floodbench-config.cmake @ONLY)
# Source that was written for an earlier major version still compiles.
write_basic_package_version_file(floodbench-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
    ${CMAKE_CURRENT_BINARY_DIR}/floodbench-config.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/floodbench-config-version.cmake
    DESTINATION ${config_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
    OUTPUT_VARIABLE headers_from_libraries)
configure_file(package/floodbench.pc.in floodbench.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/floodbench.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
