#!/usr/bin/env bash
# The command lines of floodbench itself, solve and check.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

# refused TEXT ARGUMENT...: status 2, no output, and one line that holds the text.
refused() {
    expect_status 2 floodbench "${@:2}"
    expect_text err "$1"
    expect_equal "$(wc -c <out) $(wc -l <err)" "0 1"
}

answers() {
    expect_status 0 floodbench solve "${@:2}"
    expect_equal "$(tr '\n' / <out)" "$1"
}

printf '2 3\naab\ncbb\n1 1\nWD\n' >ward.in
printf '2 3\n010\n110\n' >walls.in
printf '1 5\nLXXXL\n' >swans.in
printf 'P2 3 1 255  200 100 0' >grey.pgm

expect_status 0 floodbench --help
expect_text out "  solve "
expect_status 0 floodbench help check
expect_text out "Usage: floodbench check"
expect_status 2 floodbench
refused "the commands are list, solve" slove

answers '..#/..#/' ward ward.in
answers '040/230/' 16946 - <walls.in
answers '2/' swans --threads 3 --isa portable --variant bfs <swans.in
answers '1/3 1 1 2 2/' label walls.in
answers '2/1 1 1 1 1/2 1 3 2 3/' label walls.in --background 1
answers '2/1 1 1 1 1/1 2 2 2 2/' label <<<$'2 2\n10\n01'
answers '1/2 1 1 2 2/' label --connectivity 8 <<<$'2 2\n10\n01'
answers '1/1 1 1 1 1/' label grey.pgm --threshold 128
answers '1/2 1 1 1 2/' label grey.pgm --threshold 100
answers '1/2 1 2 1 3/' label grey.pgm --invert --threshold 128
answers '1/3 1 1 2 2/' label walls.in --invert
expect_text err "have no effect"
answers '2/' swans <<<$'The lake\n1 5\nlxxxl'
expect_text err "<stdin>:1: skipped the title line 'The lake'"

plugins=$build/tests/plugins
answers '3/' swans swans.in --plugin "$plugins/wrong.so"
answers '2/' swans swans.in --plugin "$plugins/wrong.so" --variant bfs
answers '040/230/' --plugin "$plugins/wrong.so" --plugin "$plugins/right.so" --variant right -- \
    walls walls.in
refused "choose one with --variant" solve walls --plugin "$plugins/wrong.so" \
    --plugin "$plugins/right.so"

refused "the problems are ward" solve
refused "bfs" solve walls walls.in --variant quick
refused "--threads" solve walls walls.in --threads 0
refused "expected 4 or 8" solve label walls.in --connectivity 5
refused "threshold" solve label grey.pgm --threshold half
refused "--connectivity is only for label" solve walls walls.in --connectivity 8
refused "extra argument 'ward.in'" solve walls walls.in ward.in
refused "ward.in:2:1: found 'a', expected '0' or '1'" solve walls ward.in
refused "<stdin>:1:1: found an empty file" solve walls </dev/null
refused "<stdin>:3:2: found a short row" solve walls <<<$'title\n1 2\n0'
refused "missing.in: cannot read: No such file" solve walls missing.in
refused ".: found a folder, expected a file" solve walls .
refused "<stdin>: found a folder" solve walls <.

answers '1/3 1 1 2 2/' label walls.in --labels map.txt
expect_equal "$(cat map.txt)" $'0 1 0\n1 1 0'
answers '1/3 1 1 2 2/' label walls.in --labels map.NPY
expect_equal "$(wc -c <map.NPY)" $((128 + 6 * 4))
refused "ends in .npy, .png, .tif or .txt" solve label walls.in --labels map.jpg
cp walls.in grid.txt
refused "would overwrite the input" solve label grid.txt --labels ./grid.txt
cmp walls.in grid.txt
refused "found an empty file" solve label /dev/null --labels map.txt
expect_equal "$(cat map.txt)" $'0 1 0\n1 1 0'

printf '2 6\n7a0bb0\n700b0c\n' >regions.in
answers '2/2 1 1 2 1/3 1 4 2 5/' label regions.in --min-area 2 --stats stats.csv --labels map.txt
expect_equal "$(cat stats.csv)" "label,value,area,top,left,bottom,right,centroid_row,centroid_col
1,7,2,1,1,2,1,1.5,1.0
2,98,3,1,4,2,5,1.33333333,4.33333333"
expect_equal "$(cat map.txt)" $'1 0 0 2 2 0\n1 0 0 2 0 0'
answers '3/2 1 1 2 1/1 1 2 1 2/3 1 4 2 5/' label regions.in --largest 3 --variant bfs
answers '0/' label regions.in --min-area 4 --stats stats.csv
expect_equal "$(wc -l <stats.csv)" 1
refused "--largest" solve label regions.in --largest 0
refused "--stats is only for label" solve walls walls.in --stats stats.csv
refused "would overwrite the input" solve label regions.in --stats ./regions.in
refused "both name map.txt" solve label regions.in --stats map.txt --labels map.txt
refused "only one of --threshold, --values and --nonzero" solve label grey.pgm --values --nonzero
refused "only one of --background and" solve label regions.in --background a --foreground b

expect_status 0 floodbench check ward ward.in
expect_equal "$(cat out)" "ward.in: ok"
expect_status 1 floodbench check walls <<<$'1 1\r\n0\r'
expect_text err "<stdin>:1:4: found a carriage return, expected a line feed"
refused "unknown option '--variant'" check walls --variant bfs
