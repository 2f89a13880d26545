#!/usr/bin/env bash
# instructions_test.sh PLUGIN: the gate on instruction counts, between builds whose work is known.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/../timing/common.sh"

small=(label --pattern noise --size 20x20 --time-limit 60)
known=("${small[@]}" --plugin "$1" --variant repeating)
for repeats in 0 50 51; do
    printf '#!/bin/sh\nREPEATS=%s exec floodbench "$@"\n' $repeats >"build$repeats"
    chmod +x "build$repeats"
done

floodbench compare floodbench floodbench --instructions "${small[@]}" --variant auto \
    --tolerance 0 >out 2>err || {
    ! grep -qE 'valgrind.* PATH|install valgrind|sanitizer' err || skip "$(cat err)"
    fail "an unchanged build: $(cat out err)"
}
expect_text out "1 same"
grep -qE "simulation of (portable|avx2|neon)\.$" out || fail "no instruction set: $(cat out)"

expect_status 1 floodbench compare build50 build51 --instructions "${known[@]}"
grep -q ' +2\.0% *SLOWER' out || fail "not 2% slower: $(cat out)"

expect_status 3 floodbench compare build0 build0 --instructions "${known[@]}"
expect_text out "callgrind does not know an instruction"
expect_text out "1 not compared"

# The same gate on folders. A machine with counters of its own does not simulate them in bench.
expect_status 0 floodbench bench "${small[@]}" --variant bfs --kernels-only --rounds 2 --counters \
    --out first
sed -i 's/"counters": *"[a-z]*"/"counters": "simulation"/' first/run.json
cp -R first second
sed -i 's/"instructions": *[0-9]*/"instructions":1000/' first/samples.json
sed -i 's/"instructions": *[0-9]*/"instructions":1020/' second/samples.json
expect_status 0 floodbench compare first first --instructions
expect_status 1 floodbench compare first second --instructions
expect_status 0 floodbench compare first second --instructions --tolerance 3
sed -i 's/"isa": *"[a-z0-9]*"/"isa": "other"/' second/run.json
expect_status 2 floodbench compare first second --instructions
expect_text out "inconclusive: another instruction set"
expect_no_scratch
