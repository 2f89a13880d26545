# The man page, which lowdown makes from the manual's page on the command line, and bash completion.
find_program(LOWDOWN lowdown)
if(LOWDOWN)
    set(page ${PROJECT_SOURCE_DIR}/docs/command-line.md)
    set(arrangement ${CMAKE_CURRENT_SOURCE_DIR}/man_page.sed)
    add_custom_command(OUTPUT floodbench.1 DEPENDS ${page} ${arrangement} VERBATIM
        COMMAND sed -E -f ${arrangement} ${page} > floodbench.md
        COMMAND ${LOWDOWN} -s -Tman --out-no-smarty -m title=FLOODBENCH -m section=1
            -m "source=floodbench ${PROJECT_VERSION}" -o floodbench.1 floodbench.md)
    add_custom_target(floodbench_man_page ALL DEPENDS floodbench.1)
    add_dependencies(floodbench_programs floodbench_man_page)
else()
    message(STATUS "lowdown not found: the man page is left out")
endif()

if(FLOODBENCH_INSTALL)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/floodbench.1 OPTIONAL
        DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES completion.bash RENAME floodbench
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
endif()
