add_subdirectory(languages)
add_subdirectory(plugins)
add_subdirectory(problems)
