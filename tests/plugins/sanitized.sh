#!/usr/bin/env bash
# The manual's recipe for sanitizers passes the threaded example, and finds a planted fault in it.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

example=$root/docs/examples/strip_union.c
printf '4 3\n101\n101\n101\n111\n' >grid
export TSAN_OPTIONS=halt_on_error=1:atexit_sleep_ms=0

# try SANITIZER RUNTIME PLANTING-SED-SCRIPT FINDING
try() {
    echo 'int main(void) { return 0; }' >empty.c
    { gcc -fsanitize="$1" empty.c -o empty && ./empty; } || skip "the $1 sanitizer does not run here"
    sed "$3" "$example" >faulty.c
    ! cmp -s "$example" faulty.c || fail "no fault was planted"
    local compile=(gcc -g -O1 -fsanitize="$1" -shared -fPIC -I "$root/solvers/include")
    "${compile[@]}" "$example" -o right.so
    "${compile[@]}" faulty.c -o faulty.so

    expect_status 2 floodbench list variants --plugin right.so
    expect_text err LD_PRELOAD
    local stress=(env LD_PRELOAD="$(gcc -print-file-name="$2")" floodbench stress label
        --input grid --variant strips --threads 2 --shrink-seconds 0)
    expect_status 0 "${stress[@]}" --plugin right.so
    expect_status 1 "${stress[@]}" --plugin faulty.so
    expect_text out "$4"
}

try address libasan.so 's/work.parents = context->scratch(context, bytes/& - 1/' heap-buffer-overflow
try thread libtsan.so 's/work->roots_above\[strip + 1\] = count;/& work->answer->regions += count;/' "data race"
