#!/usr/bin/env bash
# The shared library exports exactly symbols.txt, under a fixed name, and the static one defines
# nothing outside fb_. Arguments: the shared and the static library.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

# Names that start with an underscore or a dot are the toolchain's own.
defined_in() {
    nm --defined-only --extern-only "$@" | awk 'NF == 3 && $3 !~ /^[_.]/ { print $3 }' |
        LC_ALL=C sort -u
}

defined_in --dynamic "$1" | diff -u "$root/tests/promises/symbols.txt" - ||
    fail "a symbol may be added to symbols.txt, but none may go"
readelf --dynamic "$1" >dynamic
expect_text dynamic "[libfloodbench.so.2]"

defined_in "$2" >static
expect_text static fb_solve
! grep -v '^fb_' static || fail "those symbols of the static library lack the prefix"

nm --dynamic --undefined-only "$1" >used
expect_text used free
! grep -E ' (_?exit|abort|stdout|stderr|puts|perror|(__)?printf(_chk)?)(@|$)' used ||
    fail "the library must neither print nor exit"
