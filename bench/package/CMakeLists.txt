# The man page, made from the manual's page on the command line, and bash completion.
set(page ${PROJECT_SOURCE_DIR}/docs/command-line.md)
set(converter ${CMAKE_CURRENT_SOURCE_DIR}/man_page.awk)
set(man_page ${CMAKE_CURRENT_BINARY_DIR}/floodbench.1)
add_custom_command(OUTPUT ${man_page} DEPENDS ${page} ${converter}
    COMMAND awk -v version=${PROJECT_VERSION} -f ${converter} ${page} > ${man_page}
    VERBATIM)
add_custom_target(floodbench_man_page ALL DEPENDS ${man_page})
add_dependencies(floodbench_programs floodbench_man_page)

if(FLOODBENCH_INSTALL)
    install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES completion.bash RENAME floodbench
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
endif()
