#!/usr/bin/env bash
# A built-in variant takes parameters and a name, in every command, as a plug-in does.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

expect_status 0 floodbench list variants label
expect_text out "[find=halve,link=roots,strip=64]"
expect_status 0 floodbench list variants label --json
expect_text out '"splice"'

floodbench gen label --pattern percolation --size 40x50 >grid
floodbench solve label grid --variant naive >expected
for variant in lockfree:find=split,link=rem hooking:rounds=0,name=plain levelbfs:alpha=100; do
    expect_status 0 floodbench solve label --variant $variant <grid
    cmp out expected || fail "$variant is wrong"
done

# expect_refusal VARIANT TEXT
expect_refusal() {
    expect_status 2 floodbench solve label grid --variant "$1"
    expect_text err "$2"
}

expect_refusal lockfree:find=fast "find is one of plain, halve, split"
expect_refusal lockfree:depth=1 "takes only find, link, strip"
expect_refusal hooking:rounds=5 "rounds is a whole number from 0 to 4"
expect_refusal hooking:rounds "expected KEY=VALUE"
expect_refusal hooking:name=bfs "'bfs' is taken"
expect_refusal bfs:depth=1 "takes no parameters"
expect_refusal lokfree:find=split "unknown variant"

expect_status 0 floodbench stress label --variant lockfree:link=splice,name=rem,hooking:rounds=2 \
    --cases 5 --size 20x20
expect_text out "rem"
expect_text out "hooking:rounds=2"

# The parameters reach the timed process, and its counters the results.
expect_status 0 floodbench bench label --pattern open --size 40x40 --threads 1 --rounds 2 \
    --kernels-only --variant levelbfs:alpha=0,name=down,levelbfs:alpha=9999,name=up --out results
grep ',down,' results/summary.csv >down
grep ',up,' results/summary.csv >up
expect_text down "bottom-up levels=0"
expect_text up "bottom-up levels=78"
