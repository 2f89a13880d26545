#!/usr/bin/env bash
# compare on two plug-ins. Their work differs so much that no load on the machine can hide it.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/../timing/common.sh"

cp "$1" old.so
cp "$1" new.so
small=(--pattern noise --size 60x60 --time-limit 60)
expect_status 1 floodbench compare old.so new.so:amount=20 label "${small[@]}" --threads 1,2
expect_equal "$(grep -c 'SLOWER$' out)" 2
expect_status 0 floodbench compare old.so:amount=20 new.so "${small[@]}" --threads 1
expect_text out "1 faster. 1 of 1 case judged"

# One without threads meets the other on each count.
expect_status 0 floodbench compare "$build/tests/plugins/example.so" new.so label "${small[@]}" \
    --threads 1,2 --tolerance 10000
expect_text out "2 of 2 cases judged"
expect_status 1 floodbench compare old.so "$build/tests/timing/plain.so:quirk=merged" label \
    "${small[@]}" --threads 1
expect_text out BROKEN

refused() {
    expect_status 2 floodbench compare "${@:2}"
    expect_text err "$1"
}
refused "old.so does not solve walls" old.so new.so walls
refused "meet alone" old.so new.so --variant bfs
refused "absent.so is no folder, executable or plug-in" old.so absent.so
refused amount old.so new.so:amount=0
expect_no_scratch
