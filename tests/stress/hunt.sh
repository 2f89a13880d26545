#!/usr/bin/env bash
# hunt finds a planted slow input, saves a valid case, and reports a failure as one.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

hunt=(floodbench hunt --time-limit 60 --size 24x24)

# The plug-in sleeps for 10 ms on rows in equal pairs, and takes microseconds elsewhere. No load on the
# machine shortens a sleep, or stretches the median of 15 such solves a hundredfold. Load only slows
# the search, which then gets more time.
for seconds in 1 3 9 27 81; do
    FAULT=slow expect_status 0 "${hunt[@]}" walls --seconds $seconds --out finds/slow.in --threads 1 \
        --plugin "$build/tests/stress/faulty.so"
    read -r milliseconds ratio < <(sed -En 's/^find: ([0-9]+)\.[0-9]+ ms, ([0-9]+)\..*/\1 \2/p' out; echo 0 0)
    ((milliseconds < 10)) || break
done
((milliseconds >= 10 && ratio >= 10)) || fail "the find is not 10 times slower: $(cat out)"
expect_text out "x that pattern's time (slower in "
expect_text out "x the time of bfs"
expect_text finds/slow.in.txt "made from:"
expect_equal "$(sed -n 2~2p finds/slow.in)" "$(sed -n 3~2p finds/slow.in)"

# With no time to search, it claims nothing, and the recipe is the pattern's own command.
expect_status 0 "${hunt[@]}" ward --seconds 0.001 --variant bfs
expect_text out "find: none: timing the patterns took all of --seconds"
bash -c "$(grep 'floodbench gen' floodbench-hunt.in.txt)" | cmp - floodbench-hunt.in

expect_status 0 "${hunt[@]}" swans --seconds 0.3 --out lake.in -- "$build/tests/stress/gallery_swans"
expect_text out "worst pattern: "
expect_equal "$(head -n 1 lake.in)" "24 24"
expect_status 0 floodbench check swans lake.in

expect_status 1 "${hunt[@]}" walls --out wrong.in -- "$build/tests/stress/gallery_walls" no-mod
expect_text out "wrong answer: "
expect_status 1 bash -c "$(sed -n 's/^replay: //p' out)"
expect_status 1 "${hunt[@]}" walls --plugin "$build/tests/plugins/crash.so"
expect_text out "variant: crash"

# The account replaces an earlier account.
expect_status 0 "${hunt[@]}" walls --seconds 0.001 --variant bfs --out wrong.in
expect_text wrong.in.txt "hunted: bfs"

# A list gives a hunt, and a file, for each of its items.
expect_status 0 floodbench hunt walls --seconds 0.001 --size 3x4,5x6 --out each.in -- "$build/tests/stress/gallery_walls"
expect_equal "$(head -qn 1 each-1.in each-2.in | xargs)" "3 4 5 6"

# A find with nowhere to go is foreseen, before any case has run.
echo mine >notes.txt
expect_status 3 floodbench stress walls --out notes.txt -- touch ran
[[ ! -e ran ]] || fail "stress began with no place for a failure"
if [[ $(id -u) != 0 ]]; then
    mkdir -m 555 locked
    expect_status 3 "${hunt[@]}" walls --out locked/slow.in -- touch ran
    expect_text err "cannot write in locked"
    [[ ! -e ran ]] || fail "hunt began with no place for its find"
fi
