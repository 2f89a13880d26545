#!/usr/bin/env bash
# stress, hunt and gen replace no file of the user's, and no finished result by half a one. Each
# argument names a part to run; the default is all.
# shellcheck source=tests/described/common.sh
source "$(dirname "$0")/../described/common.sh"

walls=$build/tests/stress/gallery_walls
hunt=(floodbench hunt walls --time-limit 60 --size 5x5 --seconds 0.001)
printf '1 2\nLL\n' >lake.in
stress=(floodbench stress swans --time-limit 60 --input lake.in)
script right 'echo 0'

# expect_kept FILE COMMAND...: the command is refused for that file's sake.
expect_kept() {
    cp "$1" before
    expect_status 2 "${@:2}"
    expect_text err "${1%.*}"
    cmp "$1" before
}

# interrupt COMMAND...: once its program has made the file `stuck`.
interrupt() {
    local status=0
    rm -f stuck
    "$@" >out 2>err &
    until [[ -e stuck ]]; do
        kill -0 $! && sleep 0.02
    done
    kill -TERM $!
    wait $! || status=$?
    expect_equal "$status" 143
}

part_hunt() {
    cp "$root"/tests/stress/gallery/{walls.c,contest.h} .
    ln -s walls.c link.in
    expect_kept walls.c "${hunt[@]}" walls.c --out walls.c
    expect_kept link.in "${hunt[@]}" walls.c --out link.in
    expect_kept contest.h "${hunt[@]}" walls.c --out contest.h
    echo mine | tee floodbench-hunt.in >notes.txt
    expect_kept floodbench-hunt.in "${hunt[@]}" -- "$walls"
    expect_kept notes.txt "${hunt[@]}" --out notes -- "$walls"
}

part_interrupted_hunt() {
    expect_status 0 "${hunt[@]}" --out slow.in -- "$walls"
    cat slow.in slow.in.txt >finished
    # shellcheck disable=SC2016
    script tiring 'echo >>runs; [ "$(wc -l <runs)" -lt 60 ] || { touch stuck; sleep 60; }; exec "$1"'
    interrupt "${hunt[@]}" --seconds 300 --out slow.in -- ./tiring "$walls"
    cat slow.in slow.in.txt | cmp - finished
    expect_text slow.in.partial.txt "interrupted: "
}

part_verdicts() {
    mkdir marks
    echo 'name,mark' >marks/verdicts.csv
    expect_kept marks/verdicts.csv "${stress[@]}" --out marks ./right
    expect_status 0 "${stress[@]}" --out graded ./right
    expect_status 0 "${stress[@]}" --out graded ./right
    echo 'well done' >>graded/verdicts.csv
    expect_kept graded/verdicts.csv "${stress[@]}" --out graded ./right
}

part_interrupted_class() {
    cp right second
    cp right third
    expect_status 0 "${stress[@]}" --out class ./right ./second ./third
    cp class/verdicts.csv finished
    script second 'touch stuck; sleep 60'
    interrupt "${stress[@]}" --out class ./right ./second ./third
    cmp class/verdicts.csv finished
    expect_equal "$(cut -d , -f 1,3 class/verdicts.partial.csv | xargs)" \
        "program,verdict right,accepted second,interrupted third,not judged"
    cp right second
    expect_status 0 "${stress[@]}" --out class ./right ./second ./third
    expect_equal "$(ls class)" verdicts.csv
}

part_saved_failure() {
    expect_status 1 "${stress[@]}" --out found -- echo 1
    local saved=(found/*-shrunk-*.in)
    expect_status 1 "${stress[@]}" --out found --input "${saved[0]}" -- echo 1
    printf '1 3\nLXL\n' | tee "${saved[0]}" >mine
    expect_status 1 "${stress[@]}" --out found -- echo 1
    cmp "${saved[0]}" mine
    cmp "${saved[0]%.in}-2.in" lake.in
}

part_suite() {
    describe rows='[1, 2]' cols='[1, 2]'
    mkdir -p data/sample
    echo mine >data/sample/generated-2.ans
    expect_kept data/sample/generated-2.ans floodbench gen it.json --suite data
    expect_equal "$(find data -type f)" data/sample/generated-2.ans
    rm data/sample/generated-2.ans
    expect_status 0 floodbench gen it.json --suite data
    expect_status 0 floodbench gen it.json --suite data --seed 2
    echo 7 >data/secret/001-tiny.ans
    expect_kept data/secret/001-tiny.ans floodbench gen it.json --suite data
}

# A reference that fails half way leaves the earlier set whole. A new one's leftovers are checked.
part_failed_suite() {
    describe rows='[1, 2]' cols='[1, 2]'
    expect_status 0 floodbench gen it.json --suite whole
    cp -r whole earlier
    # shellcheck disable=SC2016
    script fragile 'read -r rows cols; [ "$rows$cols" != 22 ] && cksum'
    describe rows='[1, 2]' cols='[1, 2]' reference='"fragile"'
    expect_status 2 floodbench gen it.json --suite whole
    diff -r whole earlier
    describe rows='[1, 1]' cols='[1, 2]' reference='"fragile"'
    expect_status 1 floodbench gen it.json --suite whole
    expect_text err "expected rows, from 1 to 1"
}

run_parts "$@"
