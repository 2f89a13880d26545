# Writes the commit of SOURCE into the C file OUTPUT, which stays untouched if that has not changed.
# Recorded results and the README's table are no change to the code that is measured.
set(commit "")
if(EXISTS "${SOURCE}/.git")
    execute_process(COMMAND git rev-parse --short=12 HEAD WORKING_DIRECTORY "${SOURCE}"
        OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    execute_process(
        COMMAND git --no-optional-locks status --porcelain -- CMakeLists.txt solvers generators bench
        WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE changes ERROR_QUIET)
    if(commit AND changes)
        string(APPEND commit "-modified")
    endif()
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "const char build_commit[] = \"${commit}\";\n")
