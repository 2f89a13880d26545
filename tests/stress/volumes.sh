#!/usr/bin/env bash
# stress on volumes: right solvers pass, and faults of the third axis are caught, shrunk and replayed.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

stress=(floodbench stress label --time-limit 60 --shrink-seconds 300)
plugin=(--plugin "$build/tests/stress/layered.so" --variant layered)

expect_status 0 "${stress[@]}" --size 5x6x70 --cases 330 --shard 1/11
expect_text out ": 30 cases passed"

# expect_caught TEXT OPTION...: also when replayed.
expect_caught() {
    expect_status 1 "${stress[@]}" "${@:2}"
    expect_text out "$1"
    cp out report
    expect_status 1 bash -c "$(sed -n 's/^replay: //p' report)"
}

FAULT=corners expect_caught "shrunk to: 2x2x2, 26-connected" "${plugin[@]}"
FAULT="grid stride" expect_caught "shrunk to: 2x1x1" "${plugin[@]}" --size 9x9x9
FAULT=gap expect_caught "past the end of layer 1, row 1" "${plugin[@]}" --size 9x9x9
FAULT=corners expect_status 0 "${stress[@]}" "${plugin[@]}" --connectivity 6,18 --cases 12

# A program gets the text of a volume, and never a flat grid.
expect_status 0 "${stress[@]}" --size 4x5x6 --connectivity 18 --cases 20 -- \
    floodbench solve label --connectivity 18
expect_caught "shrunk to: 2x2x2" --size 4x5x6 --connectivity 26 -- \
    floodbench solve label --connectivity 18

mkdir set
floodbench gen label --pattern corners --size 5x5x5 >set/1.in
floodbench solve label set/1.in --connectivity 26 >set/1.ans
expect_status 0 floodbench check label set
expect_status 1 floodbench check label set --connectivity 6

expect_status 2 "${stress[@]}" --size 9x9x9 --connectivity 8
expect_text err "give 6, 18 or 26"
expect_status 2 floodbench stress walls --size 9x9x9
expect_text err "walls has no volumes"
expect_status 2 floodbench hunt label --size 9x9x9
expect_text err "volume"
