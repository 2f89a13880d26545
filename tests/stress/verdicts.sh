#!/usr/bin/env bash
# What stress says when too little was judged, when a limit was close, and of a corner case. Each
# argument names a part to run; the default is all.
# shellcheck source=tests/described/common.sh
source "$(dirname "$0")/../described/common.sh"

misbehave=$build/tests/stress/misbehave walls=$build/tests/stress/gallery_walls
stress=(floodbench stress --time-limit 60 --size 9x9 --shrink-seconds 0)
printf '1 2\nLL\n' >lake.in

# expect_no_verdict WORDS ARGUMENT...
expect_no_verdict() {
    expect_status 2 "${stress[@]}" "${@:2}"
    expect_text out "incomplete: "
    expect_text err "$1"
}

part_no_case() {
    expect_no_verdict "judged on no case" swans --input lake.in --skip day-0 -- false
    expect_no_verdict "judged on no case" swans --input lake.in --shard 2/2 -- false
    expect_no_verdict "judged on no case" walls --cases 3 --shard 5/8 -- false
    expect_status 0 "${stress[@]}" walls --cases 3 -- "$walls"
    expect_text out "incomplete: 3 cases passed"
}

# The built-in variants' passes say nothing of a plug-in that declines.
part_plugin() {
    local run=(walls --plugin "$build/tests/stress/faulty.so" --threads 1 --isa portable --cases 230 --shard 1/13)
    FAULT=declines expect_no_verdict "faulty was judged on no case" "${run[@]}"
    FAULT=small expect_no_verdict "faulty was judged on only 0 of " "${run[@]}"
    expect_status 0 "${stress[@]}" "${run[@]}"
    expect_text out "accepted: "
}

part_validator() {
    # shellcheck disable=SC2016
    script few-rows 'read -r rows _; [ "$rows" -lt 9 ]'
    describe rows='[1, 9]' cols='[1, 9]' validator='"few-rows"'
    expect_no_verdict "judged on only 0 of " it.json --cases 240 --shard 1/13 -- ./count
    grep -Eq '^note: the validator refused [0-9]+ cases, [1-9][0-9]* of them full-size' out || fail "$(cat out)"
    expect_text out "note: no full-size case has run"
}

# A right program that recurses deeply is not blamed for a stack that the shell has cut.
part_stack() {
    floodbench gen ward --pattern open >deep.in
    (
        ulimit -s 1024
        expect_status 2 floodbench stress ward --time-limit 60 --input deep.in -- \
            "$build/tests/stress/gallery_ward" recursive
        expect_text err "kept it from the stack that it is due"
        expect_status 1 "${stress[@]}" ward -- "$misbehave" complain
        expect_status 1 floodbench stress ward --time-limit 60 --input deep.in --stack-limit 1 \
            --shrink-seconds 0 -- "$build/tests/stress/gallery_ward" recursive
    )
}

part_memory() {
    script hungry "'$misbehave' allocate 60 >/dev/null; echo 0"
    expect_status 1 "${stress[@]}" swans --input lake.in --memory-limit 59 --out close ./hungry
    expect_text out "marginal: given more memory, it passed with 6"
    expect_text close/verdicts.csv marginal
    expect_status 0 "${stress[@]}" swans --input lake.in --memory-limit 65 --out close ./hungry
    grep -q '^largest: .* which is marginal' out || fail "$(cat out)"
    expect_text close/verdicts.csv "accepted,marginal"
    expect_status 1 "${stress[@]}" swans --input lake.in --memory-limit 40 ./hungry
    ! grep marginal out || fail "a clear failure is called marginal"
    expect_status 0 "${stress[@]}" swans --input lake.in --memory-limit 90 ./hungry
    ! grep marginal out || fail "a clear pass is called marginal"
}

# This program hangs in the run and in its repeat, and ends in time under the wider limit.
part_time() {
    # shellcheck disable=SC2016
    script wavering 'echo >>runs; [ "$(wc -l <runs)" -gt 2 ] || sleep 60; sleep 0.42; echo 0'
    expect_status 1 "${stress[@]}" swans --input lake.in --time-limit 0.8 ./wavering
    expect_text out "time limit: still running after 0.8 s; marginal: given more time, it passed in "
}

part_corner() {
    expect_status 1 "${stress[@]}" swans -- "$misbehave" complain
    ! grep hint: out || fail "a crash on every case is put down to a corner"
    expect_status 1 "${stress[@]}" swans -- echo 99
    ! grep hint: out || fail "a wrong answer to every case is put down to a corner"
    script day-0 "'$build/tests/stress/gallery_swans' | sed 's/^0/1/'"
    expect_status 1 "${stress[@]}" swans -- ./day-0
    grep -q '^hint: this is a corner case (.*day-0' out || fail "$(cat out)"
    ! grep harmless out || fail "a wrong answer is called harmless"
}

# Every file that may be a submission has a row, and one that is not judged is no success.
part_left_out() {
    mkdir -p class/lee class/park
    echo 'int puts(const char *); int main(void) { return puts("0") < 0; }' >class/kim.c
    echo 'puts 0' >class/choi.rb
    cp "$walls" class/kim
    cp lake.in class/1.in
    touch class/{README.md,1.out,util.h,lee/Main.class,park/answer.zip}
    expect_status 2 "${stress[@]}" swans --input lake.in class
    expect_equal "$(cut -d , -f 1-3 floodbench-failures/verdicts.csv)" "program,language,verdict
kim.c,c,accepted
choi.rb,,not judged
Main.class,,not judged
answer.zip,,not judged"
    grep -Eq '^ *choi.rb +- +not judged' out || fail "$(cat out)"
}

# shellcheck disable=SC2016
part_pypy() {
    expect_status 0 env -u PYPY_GC_NURSERY "${stress[@]}" swans --input lake.in -- \
        sh -c '[ "$PYPY_GC_NURSERY" = 4M ] && echo 0'
    echo 'import sys; print(int(sys.stdout.write_through))' >buffered.py
    expect_status 0 env PYTHONUNBUFFERED=1 "${stress[@]}" swans --input lake.in buffered.py
}

run_parts "$@"
