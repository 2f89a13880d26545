#!/usr/bin/env bash
# Plug-ins join solve and list, and each kind of bad one gets its own message.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
plugins=$build/tests/plugins

# This one waits out the time limit, so it runs beside the rest.
floodbench list variants --plugin "$plugins/load_hang.so" >hang.out 2>hang.err &
hanging=$!

for pattern in $(floodbench list patterns label | cut -d ' ' -f 1); do
    floodbench gen label --pattern "$pattern" --size 23x37 >grid
    for connectivity in 4 8; do
        floodbench solve label grid --connectivity $connectivity --variant naive >expected
        expect_status 0 floodbench solve label grid --connectivity $connectivity \
            --plugin "$plugins/example.so"
        cmp out expected || fail "the example is wrong on $pattern"
        expect_status 0 floodbench solve label grid --connectivity $connectivity --threads 2 \
            --plugin "$plugins/strip_union.so:strips=$((connectivity - 1))"
        cmp out expected || fail "the threaded example is wrong on $pattern"
    done
done

# The plug-in really is the one that runs.
printf '1 4\nLXXL\n' >lake
expect_equal "$(floodbench solve swans lake --plugin "$plugins/right.so")" 1
expect_equal "$(floodbench solve swans lake --plugin "$plugins/wrong.so")" 2
expect_equal "$(floodbench solve swans lake --plugin "$plugins/wrong.so" --variant bfs)" 1
expect_status 2 floodbench solve swans lake --plugin "$plugins/example.so"
expect_text err "stack does not solve swans"
expect_status 2 floodbench solve swans lake --plugin "$plugins/right.so" --variant rigth
expect_text err "naive, bfs"
expect_text err "right"

# Naming the plug-in, as bench does, costs no loading of the peers.
LD_DEBUG=files expect_status 0 floodbench solve swans lake --plugin "$plugins/right.so" --variant right
expect_text err right.so
expect_equal "$(grep -c opencv.so err)" 0

# A bare file name means the current folder, and one file named twice is loaded once.
cp "$plugins/example.so" "my variant.so"
expect_status 0 floodbench list variants label --plugin "my variant.so" --plugin "./my variant.so"
expect_equal "$(grep -c '^stack  *a depth-first fill per region (plug-in)$' out)" 1
expect_status 0 floodbench list variants swans --plugin "my variant.so"
expect_equal "$(grep -c '^stack' out)" 0
expect_status 0 floodbench list variants --plugin "$plugins/markup.so"
expect_text out '=<b>a_&b%'

# Each name has its own parameters, even for one file. A path may hold a colon.
for reach in 2 1000; do
    floodbench gen label --pattern percolation --size 23x37 >grid
    for connectivity in 4 8; do
        expect_equal "$(floodbench solve label grid --connectivity $connectivity --variant naive)" \
            "$(floodbench solve label grid --connectivity $connectivity --plugin "$plugins/example.so:reach=$reach")"
    done
done
cp "$plugins/example.so" a:b.so
expect_status 0 floodbench list variants label --plugin a:b.so --plugin a:b.so:reach=9,name=spans
expect_equal "$(grep -c '^\(stack\|spans\) ' out)" 2
if [[ -e $build/tests/timing/plain.so ]]; then
    both=(--plugin "$build/tests/timing/plain.so:name=first"
        --plugin "$build/tests/timing/plain.so:name=second,quirk=starved")
    expect_status 0 floodbench solve label grid "${both[@]}" --variant first
    expect_status 3 floodbench solve label grid "${both[@]}" --variant second
fi

# expect_refusal SPEC TEXT
expect_refusal() {
    expect_status 2 floodbench list variants --plugin "$1"
    expect_text err "$(basename "${1%%:*}")"
    expect_text err "$2"
    [[ ! -s out ]] || fail "$1 was refused, but something was printed"
}

expect_refusal "$plugins/version.so" "interface version 1, but this floodbench has version 2: recompile it"
expect_refusal "$plugins/load_crash.so" "crashed while loading"
expect_refusal "$plugins/load_quit.so" "it ended the process"
expect_refusal "$plugins/nameless.so" "has no name"
expect_refusal "$plugins/comma.so" "comma"
expect_refusal "$plugins/taken.so" "'bfs' is taken by a built-in variant"
expect_refusal "$plugins/traits.so" "unknown traits"
expect_refusal "$plugins/idle.so" "solves no problem"
expect_refusal "$plugins/misspelt.so" "does not define fb_plugin"
expect_refusal "$plugins/example.so:reach=0" "refuses reach=0: reach is a whole number"
expect_refusal "$plugins/example.so:reach" "expected KEY=VALUE"
expect_refusal "$plugins/example.so:name=" "has no name"
expect_refusal "$plugins/right.so:depth=1" "takes no parameters"
expect_refusal "$plugins/strip_union.so:find=split" "find is one of plain, halve"
expect_refusal "$plugins/preset.so" "the preset of depth is none of its values"
expect_refusal absent.so "No such file"
expect_refusal lake "can't load"
expect_refusal "$work" "can't load"
expect_status 2 floodbench list variants --plugin "my variant.so" --plugin "$plugins/example.so"
expect_text err "'stack' is taken by"

status=0
wait $hanging || status=$?
expect_equal $status 2
expect_text hang.err "hung while loading"
