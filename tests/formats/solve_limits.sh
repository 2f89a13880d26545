#!/usr/bin/env bash
# The limits of solve, under caps on memory and processor time.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

# capped MEGABYTES ARGUMENT...: one thread, since each has a stack that counts against the cap.
capped() (
    ulimit -v $(($1 * 1024)) -t 20
    exec floodbench solve --threads 1 "${@:2}"
)

repeat() {
    head -c "$2" /dev/zero | tr '\0' "$1"
}

# A sanitizer reserves terabytes of addresses. Any other failure to start is a fault.
if ! capped 64 --help >/dev/null 2>err; then
    expect_text err Sanitizer
    skip "a sanitizer can't start under a cap on memory"
fi

expect_status 2 capped 64 walls <<<'32768 32768'
expect_text err "expected row 1 of 32768"
expect_status 2 capped 64 label <<<'P5 32768 32768 255'
expect_text err "cut short"

# Endless input is refused at once.
expect_status 2 capped 64 walls < <(echo 32768 32769 && yes)
expect_text err "limit of 2^30"
expect_status 2 capped 64 label < <(echo P4 1000001 1 && yes)
expect_text err "limit of 1,000,000 a side"
expect_status 2 capped 64 swans /dev/zero
expect_status 2 capped 64 walls < <(echo 32768 32768 && yes)
expect_text err "2:1: found 'y'"
expect_status 2 capped 64 walls < <(echo 1000 2 && yes 01)
expect_text err "1002:1: found an extra row"
expect_status 2 capped 64 walls < <(yes)
for row in 01 0,7; do
    expect_status 2 capped 64 label < <(yes "$row")
    expect_text err "limit of 1,000,000 a side"
done
expect_status 2 capped 64 label < <(echo P5 2 2 255 && cat /dev/zero)
expect_status 2 capped 192 ward < <(printf '1 1\na\n1 1\n' && tr '\0' W </dev/zero)
expect_text err "4:100000001: found a longer trip"

{ echo 1 1000000 && printf L && repeat X 999998 && echo L; } >strip.in
expect_status 0 capped 256 swans strip.in
expect_equal "$(cat out)" 499999
{ echo 1000000 1 && repeat 1 1000000 | fold -w 1; } >column.in
expect_status 0 capped 256 label column.in
expect_equal "$(cat out)" $'1\n1000000 1 1 1000000 1'

{ printf '1 3\naab\n1 1\n' && repeat W 100000000; } >trip.in
expect_status 0 capped 256 ward trip.in
expect_equal "$(cat out)" '..#'
echo W >>trip.in
expect_status 2 capped 256 ward trip.in
expect_text err "4:100000001: found a longer trip, expected at most the limit of 100,000,000"

# Whole, valid, and too large for the cap.
{ echo P4 8192 8192 && repeat U $((8192 * 1024)); } >large.pbm
expect_status 3 capped 128 label large.pbm
expect_text err "out of memory"
expect_equal "$(wc -c <out)" 0

# With no room for a thread's stack, fewer threads give the same answer.
floodbench gen walls --size 500x500 >two-strips.in
floodbench solve walls two-strips.in --variant bfs >expected
OMP_STACKSIZE=1G expect_status 0 capped 256 walls two-strips.in --variant rowsweep --threads 2
cmp out expected || fail "the answer differs"
