#!/usr/bin/env bash
# check takes folders and packages, goes on past a faulty file, and holds the answers to ours. Each
# argument names a part to run; the default is all.
# shellcheck source=tests/described/common.sh
source "$(dirname "$0")/../described/common.sh"

# put TEXT FILE...
put() {
    local file
    for file in "${@:2}"; do
        mkdir -p "$(dirname "$file")"
        printf '%b\n' "$1" >"$file"
    done
}
lake='1 3\nLXL' illegal='1 3\nLXX'

part_folders() {
    put "$lake" "my data"/{a,deeper/b}.in
    put '1 \r' "my data/a.ans" "my data/deeper/b.out"
    put "not a case" "my data/notes.txt"
    expect_status 0 floodbench check swans "my data"
    expect_text out "my data/deeper/b.in: ok"
    expect_text out "2 of 2 cases are ok"

    put 2 "my data/deeper/b.out"
    put "$illegal" "my data/0-one-swan.in"
    expect_status 1 floodbench check swans "my data"
    expect_text err "my data/deeper/b.out disagrees with our answer: line 1: expected '1', got '2'"
    expect_text err "0-one-swan.in"
    expect_text out "1 of 3 cases are ok"

    expect_status 2 floodbench check swans absent.in "my data/a.in"
    expect_text out "1 of 2 cases are ok"
    put "no case" notes/notes.txt
    expect_status 2 floodbench check swans notes
    expect_text err "holds no .in file"
}

part_missing() {
    put "$lake" set/{1,2}.in
    expect_status 0 floodbench check swans set
    put 1 set/1.out
    expect_status 1 floodbench check swans set
    expect_text err "set/2.in: its answer is missing"
    expect_status 1 floodbench check swans set/*.in
    put 1 set/{2,3}.out
    expect_status 1 floodbench check swans set
    expect_text err "set/3.out: its input is missing"
    put "$lake" set/3.in
    put 1 set/3.ans
    put 2 set/3.out
    expect_status 1 floodbench check swans set
    expect_text err "set/3.out disagrees"
}

part_inputs_alone() {
    put "$lake" inputs/{1,2}.in
    expect_status 0 floodbench check swans inputs
    expect_text out "2 of 2 cases are ok; none has an answer file"
}

part_kattis() {
    put "name: Swans" kattis/problem.yaml
    put "$lake" kattis/data/{sample/1,secret/group/1}.in
    put 1 kattis/data/{sample/1,secret/group/1}.ans
    put "$illegal" kattis/data/invalid_input/1.in kattis/attachments/draft.in kattis/generators/run
    for folder in kattis kattis/data/; do
        expect_status 0 floodbench check swans $folder
        expect_text out "2 of 2 cases are ok"
    done
    expect_status 0 floodbench stress swans --input kattis -- echo 1
    expect_text out "accepted: 2 cases passed"
    expect_status 1 floodbench check swans kattis/data/invalid_input
}

part_polygon() {
    put "<problem/>" contest/swans/problem.xml
    put "$lake" contest/swans/tests/0{1,2}
    put 1 contest/swans/tests/0{1,2}.a
    put "$illegal" contest/swans/{tags,stresses/001,files/tests/validator-tests/01}
    put '#!/bin/sh' contest/doall
    expect_status 0 floodbench check swans contest
    expect_text out "2 of 2 cases are ok"
}

# An answer file does not say its connectivity, but a judge has only one.
part_connectivity() {
    put '2 2\n10\n01' images/{4,8}.in
    floodbench solve label images/4.in >images/4.ans
    floodbench solve label images/8.in --connectivity 8 >images/8.ans
    expect_status 1 floodbench check label images
    expect_text err "(the set's connectivity is 4)"
    expect_status 0 floodbench check label images/8.in
    expect_status 1 floodbench check label images/8.in --connectivity 4
    expect_status 0 floodbench check label images --connectivity 4,8
    echo 3 >images/8.ans
    expect_status 1 floodbench check label images --connectivity 4,8
}

run_parts "$@"
