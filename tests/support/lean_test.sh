#!/usr/bin/env bash
# The programs whose start or memory is measured load none of the harness's libraries.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/harness.sh"

command -v readelf >/dev/null || skip "readelf is missing"
helpers=$build/libexec/floodbench
readelf --dynamic "$helpers/floodbench-tools" >needed
expect_text needed libglib
for program in "$build/floodbench" "$helpers"/floodbench-{solve,launcher,worker}; do
    [[ -e $program || $program != *-worker ]] || continue
    readelf --dynamic "$program" >needed
    if grep -E 'lib(glib|jansson|tiff)' needed; then
        fail "$program loads that library"
    fi
done
