#!/usr/bin/env bash
# bench with plug-ins that are subtly at fault, or that only look so.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/common.sh"

# with_quirks MODULE QUIRK...: adds a plug-in, named after each quirk, to `plugins`.
with_quirks() {
    for quirk in "${@:2}"; do
        plugins+=(--plugin "$build/tests/timing/$1.so:name=$quirk,quirk=$quirk")
    done
}
# statuses STATUS OPTION...: prints "name,threads,status" of each plug-in.
statuses() {
    expect_status "$1" floodbench bench label --variant bfs --kernels-only --rounds 2 \
        --time-limit 60 --out results "${plugins[@]}" "${@:2}"
    fields results/summary.csv 5-7 | sed 's/bfs,1,ok //g'
}

plugins=()
with_quirks plain lazy chatty flaky trusting scribbling
with_quirks any_order reversed merged shifted
expect_equal "$(statuses 1 --pattern dots --size 9x11)" \
    "lazy,1,wrong chatty,1,ok flaky,1,wrong trusting,1,wrong scribbling,1,crash reversed,1,ok merged,1,wrong shifted,1,wrong"
expect_text err "labels must run from 1 to"

# No timed call meets a grid or an answer again: not of a seeded pattern, a fixed one, one that looks
# the same when turned, a uniform one, or a file. Under --warm each does.
plugins=()
with_quirks plain skipping remembering
floodbench gen label --pattern blobs --size 40x50 >blobs.txt
statuses 0 --pattern noise,comb,checkerboard,open,solid --size 9x11 --input blobs.txt --phases >rows
expect_equal "$(grep -o '"work"' results/samples.json | wc -l)" 12
reject_text results/samples.json shortcut
expect_text results/run.json '"method": "first"'
statuses 0 --pattern noise --size 9x11 --phases --warm >rows
expect_equal "$(grep -o '"shortcut"' results/samples.json | wc -l)" 2
expect_text results/run.json '"method": "warm"'

# A caller that only waits, and a thread that only sleeps, are not counted.
plugins=()
with_quirks threaded delegating greedy pooled
with_quirks plain idling
expect_equal "$(statuses 1 --pattern noise --size 400x400 --threads 1,2)" \
    "delegating,1,ok delegating,2,ok greedy,1,over-threads greedy,2,over-threads pooled,1,over-threads pooled,2,ok idling,1,ok"
expect_text err "used 3 threads, but was granted 2"
expect_equal "$(ranked)" "bfs delegating delegating x2 idling pooled x2"

plugins=()
with_quirks plain starved
rm -r results
expect_equal "$(statuses 3 --pattern dots --size 9x11)" "starved,1,out-of-memory"

plugins=()
with_quirks binary honest
expect_equal "$(statuses 0 --pattern dots,letters --size 9x11)" "honest,1,ok honest,1,unsupported"
floodbench gen label --pattern letters --size 9x11 >letters.txt
expect_equal "$(statuses 0 --input letters.txt --binary)" "honest,1,ok"

# With --stats the table is checked too, whether a plug-in makes it or the general routine does.
plugins=(--plugin "$build/tests/timing/plain.so:name=own" --plugin "$build/tests/plugins/example.so"
    --plugin "$build/tests/timing/plain.so:name=miscounting,extra_area=1")
expect_equal "$(statuses 1 --pattern letters --size 9x11 --stats)" \
    "own,1,ok stack,1,ok miscounting,1,wrong"
expect_text err area
expect_equal "$(statuses 0 --pattern letters --size 9x11)" "own,1,ok stack,1,ok miscounting,1,ok"
expect_no_scratch
