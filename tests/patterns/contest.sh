#!/usr/bin/env bash
# The plain contest programs give floodbench's answers, up to 1500x1500.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

# The contest programs allocate nothing, and a leak check would spend its time on their arrays.
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0

# agree PROBLEM PATTERN SIZE
agree() {
    floodbench gen "$1" --pattern "$2" --size "$3" >input
    floodbench solve "$1" input --variant bfs >expected
    "$build/libexec/floodbench/contest-$1" <input | cmp - expected || fail "$* differs"
}

for problem in ward walls swans; do
    for pattern in $(floodbench list patterns $problem | cut -d ' ' -f 1); do
        agree $problem "$pattern" 71x90
    done
    for size in 1x2 2x1 3x3 1x1500 1500x1; do
        agree $problem noise $size
    done
    for pattern in open solid checkerboard; do
        agree $problem $pattern 1500x1500
    done
    floodbench gen $problem --size 1501x2 >input
    expect_status 2 "$build/libexec/floodbench/contest-$problem" <input
    expect_text err "up to 1500x1500"
done

expect_equal "$(printf '2 2\nab\nab\n2 2\n' | "$build/libexec/floodbench/contest-ward")" $'#.\n..'
