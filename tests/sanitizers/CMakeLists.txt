# Canaries: a clean run under a sanitizer means something only if a planted fault is reported.
function(expect_report fault report)
    add_test(NAME planted_${fault} COMMAND test_planted_nothing ${fault})
    set_tests_properties(planted_${fault} PROPERTIES PASS_REGULAR_EXPRESSION ${report} ${ARGN})
endfunction()

if(CMAKE_C_FLAGS MATCHES "-fsanitize=[a-z,]*(thread|address|undefined)" AND TARGET OpenMP::OpenMP_C)
    floodbench_plain_test(planted_nothing SOURCES planted_faults.c
        LIBRARIES OpenMP::OpenMP_C LABELS threads)
    if(CMAKE_C_FLAGS MATCHES "-fsanitize=[a-z,]*thread")
        expect_report(race "ThreadSanitizer: data race" LABELS threads)
    endif()
    if(CMAKE_C_FLAGS MATCHES "-fsanitize=[a-z,]*address")
        expect_report(overrun "AddressSanitizer: heap-buffer-overflow")
    endif()
    if(CMAKE_C_FLAGS MATCHES "-fsanitize=[a-z,]*undefined")
        expect_report(overflow "runtime error: signed integer overflow")
    endif()
endif()
