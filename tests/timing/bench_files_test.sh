#!/usr/bin/env bash
# bench on users' files: data sets, wildcards, pipes, and files that can't be read.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/common.sh"

run=(floodbench bench --variant bfs --kernels-only --rounds 2 --time-limit 60 --out results)
# Each row's input and data set.
inputs() {
    tail -n +2 results/summary.csv | awk -F, '{ print $22 ":" $2 }' | paste -sd ' '
}
image() {
    mkdir -p "$(dirname "$1")"
    printf 'P1\n3 2\n0 1 0\n0 1 0\n' >"$1"
}

for file in sets/{cells/{a,b,deep/a},scans/a,scans/.hidden}.pbm other/cells/a.pbm; do
    image "$file"
done
head -c 9 sets/cells/a.pbm >sets/cells/cut.pbm

expect_status 0 "${run[@]}" --input sets/cells/
expect_equal "$(inputs)" "cells:a.pbm cells:b.pbm cells:deep/a.pbm"
expect_text err "cut.pbm"
expect_text err "skipping 1 of the 4 files"
grep -q cells/cut.pbm results/*.json || fail "the skipped file is not recorded"
reject_text results "$work"

# A folder of folders is a data set for each, and those of one name are told apart.
expect_status 0 "${run[@]}" --input sets --input other/cells --input sets/scans
expect_equal "$(inputs)" \
    "sets/cells:a.pbm sets/cells:b.pbm sets/cells:deep/a.pbm scans:a.pbm other/cells:a.pbm"

expect_status 0 "${run[@]}" --input sets/*/*.pbm walls
expect_equal "$(inputs) $(fields results/summary.csv 1)" \
    ":cells/a.pbm :b.pbm :scans/a.pbm walls walls walls"

expect_status 0 "${run[@]}" --connectivity 4,8 --input <(cat sets/cells/a.pbm)
expect_equal "$(fields results/summary.csv 3,4,7)" "2,3,ok 2,3,ok"

# Values beyond a byte: a variant that takes only bytes is no failure.
printf 'P2\n300 1\n65535\n%s\n' "$(seq 301 600)" >wide.pgm
expect_status 0 floodbench bench --variant bfs,auto --threads 1 --rounds 2 --time-limit 60 --values \
    --input wide.pgm --plugin "$build/tests/plugins/example.so" --out results
expect_equal "$(fields results/summary.csv 5,7)" "bfs,ok auto,ok stack,unsupported"

# A warning that many files draw is told for three, and counted for the rest.
mkdir masks
for name in {1..5}; do printf 'P2\n2 1\n255\n0 1\n' >"masks/$name.pgm"; done
expect_status 0 "${run[@]}" --input masks
expect_equal "$(grep -c '[1-5].pgm: read as a mask' err)" 3
expect_text err "and 2 more of the files: read as a mask"

mkdir empty
expect_status 2 "${run[@]}" --input empty
expect_text err "holds no files"
expect_status 2 "${run[@]}" --input sets/cells/cut.pbm
expect_text err "cut.pbm:3:3"
touch other/cells/{1..8}.txt
expect_status 2 "${run[@]}" --input other/cells
expect_text err "only 1 of the 9 files"
expect_status 2 "${run[@]}" --input sets/cells/a.pbm lable
expect_text err "unknown problem 'lable'"
expect_no_scratch
