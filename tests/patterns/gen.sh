#!/usr/bin/env bash
# floodbench gen, as a user runs it.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

expect_equal "$(floodbench gen walls --pattern pillars --size 3x4)" $'3 4\n0000\n0101\n0000'
expect_equal "$(floodbench gen label --pattern pillars --size 3x4)" $'3 4\n1111\n1010\n1111'
expect_equal "$(floodbench gen 3197 --pattern solid --size 2x3)" $'2 3\nLXX\nXXL'
expect_equal "$(floodbench gen ward --pattern all-wards:steps=3 --size 2x2)" \
    $'2 2\nbb\nba\n1 1\nWWW'

floodbench gen ward >default
expect_equal "$(head -n 1 default)" "1000 1000"
expect_status 0 floodbench check ward default
floodbench gen ward --pattern noise --size 1000x1000 --seed 1 | cmp - default
floodbench gen ward --seed 2 >reseeded
! cmp -s default reseeded || fail "the seed changes nothing"

printf 'type octile\nheight 2\nwidth 3\nmap\n@..\n.T@\n' >town.map
printf 'P2\n3 1\n255\n0 100 200\n' >grey.pgm
expect_equal "$(floodbench gen walls --from town.map)" $'2 3\n100\n011'
expect_equal "$(floodbench gen walls --from - --invert <town.map)" $'2 3\n011\n100'
expect_equal "$(floodbench gen swans --from town.map)" $'2 3\nXL.\nLXX'
expect_equal "$(floodbench gen label --from grey.pgm --threshold 128)" $'1 3\n001'
expect_equal "$(floodbench gen label --from grey.pgm --threshold 100)" $'1 3\n011'
expect_equal "$(printf '1 3\n#.#\n' | floodbench gen walls --from - --background '#')" $'1 3\n101'

# Instances that touch stay apart for label, at any width, and are one shape for the others.
printf '0,300,44,44\n' >instances.csv
printf 'P2\n4 1\n255\n0 10 35 35\n' >instances.pgm
for reading in instances.csv "instances.pgm --values"; do
    # shellcheck disable=SC2086
    expect_equal "$(floodbench gen label --from $reading | floodbench solve label | head -n 1)" 2
done
expect_equal "$(floodbench gen label --from instances.csv --nonzero)" $'1 4\n0111'
expect_equal "$(floodbench gen walls --from instances.csv)" $'1 4\n1000'
expect_equal "$(printf '1 3\n#.#\n' | floodbench gen walls --from - --foreground .)" $'1 3\n101'

floodbench gen ward --from town.map >trip
expect_status 0 floodbench check ward trip

# refuse TEXT ARGUMENT...
refuse() {
    expect_status 2 floodbench gen "${@:2}"
    expect_text err "$1"
    [[ ! -s out ]] || fail "gen ${*:2} failed, but printed something"
}

refuse swans
refuse serpentine walls --pattern snake
refuse "from 0 to 1" walls --pattern noise:density=2
refuse "two swans" swans --size 1x1
refuse 1x1000001 walls --size 1x1000001
refuse --seed walls --seed -1
refuse "extra argument 'maze'" walls maze
refuse "only one of" walls --pattern maze --from town.map
refuse "only one of" walls --pattern maze --suite folder
refuse "--size does not go with --from" walls --from town.map --size 2x2
refuse "need --from" walls --invert
refuse absent.png walls --from absent.png

status=0
floodbench gen walls >/dev/full 2>err || status=$?
expect_equal $status 3
