#!/usr/bin/env bash
# A plug-in built against the frozen declarations, the argument, still loads and solves.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

expect_status 0 floodbench list variants --plugin "$1"
expect_text out frozen

floodbench gen label --pattern noise --size 37x61 >grid
for connectivity in 4 8; do
    solve=(floodbench solve label grid --connectivity "$connectivity")
    expect_status 0 "${solve[@]}" --variant naive --labels expected.txt
    expect_status 0 "${solve[@]}" --variant frozen --plugin "$1" --labels actual.txt
    cmp expected.txt actual.txt || fail "the labels differ at connectivity $connectivity"
done
