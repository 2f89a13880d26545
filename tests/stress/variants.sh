#!/usr/bin/env bash
# stress without a command: our variants pass, and each kind of broken plug-in is caught and named.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

patient=(--time-limit 60 --shrink-seconds 300)
for problem in ward walls swans label; do
    expect_status 0 floodbench stress $problem "${patient[@]}" --size 37x70 --cases 240 --shard 1/11
    expect_text out ": 22 cases passed"
    for variant in $(floodbench list variants | cut -d ' ' -f 1); do
        expect_text out " $variant"
    done
done

plugins=$build/tests/plugins
expect_status 0 floodbench stress walls "${patient[@]}" --cases 5 --size 300x300 \
    --plugin "$plugins/right.so"
expect_text out ", right ("
expect_status 2 floodbench stress walls --plugin "$plugins/example.so"
expect_text err "does not solve walls"

# expect_caught NAME TEXT PROBLEM OPTION...: also when replayed.
expect_caught() {
    expect_status 1 floodbench stress "$3" "${patient[@]}" "${@:4}"
    expect_text out "variant: $1"
    expect_text out "$2"
    expect_text out "nothing more can be dropped"
    cp out report
    expect_status 1 bash -c "$(sed -n 's/^replay: //p' report)"
    expect_text out "variant: $1"
}

expect_caught wrong "wrong answer: expected day" swans --plugin "$plugins/wrong.so"
expect_text report "shrunk to: 1x2"
expect_caught crash "crash: " ward --plugin "$plugins/crash.so"
expect_text report "shrunk to: 1x1, trip of 0"
expect_caught quit "crash: ended the process with exit status 0" label --plugin "$plugins/quit.so"
expect_caught hang "time limit: " walls --plugin "$plugins/hang.so" --variant hang --time-limit 0.1
expect_text report "shrunk to: 1x1"

faulty=(--plugin "$build/tests/stress/faulty.so" --variant faulty)
FAULT=idle expect_caught faulty "got '\\xa5'" walls "${faulty[@]}"
FAULT=scratch expect_caught faulty "got '?'" walls "${faulty[@]}"
FAULT=state expect_caught faulty "got '?'" walls "${faulty[@]}"
FAULT=stride expect_caught faulty "wrong answer: " walls "${faulty[@]}"
FAULT='read' expect_caught faulty "crash: " walls "${faulty[@]}"
FAULT=padding expect_caught faulty "wrote past the end of row 1" walls "${faulty[@]}"
FAULT=threads expect_caught faulty "7 threads)" walls "${faulty[@]}"
FAULT=isa expect_caught faulty "(portable, " walls "${faulty[@]}"
FAULT=wide expect_caught faulty "shrunk to: 2x8" walls "${faulty[@]}" --size 9x40
FAULT=corners expect_caught faulty "shrunk to: 2x2, 8-connected" label "${faulty[@]}"
FAULT=narrow expect_caught faulty "(with cells of 16 bits)" label "${faulty[@]}"
expect_status 0 floodbench stress label "${patient[@]}" --cases 2 --plugin "$plugins/right.so"
grep -q '^note: wider cells are unsupported by .*right$' out || fail "$(cat out)"

# A user's own wide mask is judged, shrunk and replayed at its width.
printf '0,300,300\n7,0,512\n' >mask.csv
FAULT=narrow expect_caught faulty "shrunk to: 1x1" label "${faulty[@]}" --input mask.csv
expect_status 0 floodbench stress label --input mask.csv --nonzero --time-limit 60 -- \
    "$build/tests/stress/gallery_label"
expect_status 2 floodbench stress label --input mask.csv --plugin "$plugins/right.so" --variant right
expect_text out "incomplete: "
expect_status 2 floodbench stress label --input mask.csv -- true
expect_text err "past a byte"

FAULT=starved expect_status 3 floodbench stress walls "${faulty[@]}"
expect_text err memory
FAULT=declines expect_status 2 floodbench stress walls "${faulty[@]}" "${patient[@]}" --cases 3
expect_text out "declined 3 of the cases"
