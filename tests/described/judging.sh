#!/usr/bin/env bash
# Format programs, checkers and tolerances: what they decide, and that a fault in one is no verdict.
# shellcheck source=tests/described/common.sh
# shellcheck disable=SC2016
source "$(dirname "$0")/common.sh"

# at_fault KEY WORDS [KEY=JSON]...: whatever the program prints, it gets no verdict.
at_fault() {
    describe "$1=\"helper\"" "${@:3}"
    rm -rf floodbench-failures
    expect_status 2 floodbench stress it.json --cases 20 -- echo 0
    expect_text err "is at fault"
    expect_text err "$2"
    ! grep -E '^(crash|time limit|wrong answer)' out || fail "the program got the verdict"
    test -s floodbench-failures/it-"$1"-*.in
}

part_format() {
    cat >list.awk <<'AWK'
NR > 1 { for (x = 1; x <= length; x++) if (substr($0, x, 1) == "#") list = list NR - 1 " " x "\n" }
END { if (!list) exit 1; printf "seed %d\n%s", seed, list }
AWK
    script lines 'exec wc -l'
    describe format='"list.awk"' reference='"lines"'
    expect_status 0 floodbench stress it.json --cases 20 -- ./lines
    expect_text out "the format program refused"
    expect_status 1 floodbench stress it.json --shrink-seconds 300 -- awk '!/ 3$/ { n++ } END { print n }'
    expect_equal "$(shrunk_cells) $(tail -n +2 floodbench-failures/it-shrunk-*.in)" "3 1 3"
    expect_status 1 bash -c "$(sed -n 's/^replay: //p' out)"
    expect_text out "    1 3"
    expect_status 0 floodbench stress it.json --input floodbench-failures -- ./lines
    expect_status 0 floodbench check it.json floodbench-failures
    expect_text out "the answer only"
    expect_status 0 floodbench gen it.json --pattern maze
    mv out maze.in
    expect_status 2 floodbench check it.json maze.in
    expect_status 0 floodbench gen it.json --pattern spiral
    [[ $(head -n 1 out) != "$(head -n 1 maze.in)" ]] || fail "two patterns share a seed"
    expect_status 2 floodbench gen it.json --pattern open
    expect_text err "refuses it"

    script seeded 'grep -q "^seed"'
    describe format='"list.awk"' reference='"lines"' validator='"seeded"'
    expect_status 0 floodbench check it.json maze.in
    echo 1 1 >bare.in
    expect_status 1 floodbench check it.json bare.in
}

part_format_faults() {
    script helper 'kill -SEGV $$'
    at_fault format "signal 11"
    script helper 'exit 0'
    at_fault format "printed nothing"
    script helper 'no-such-command'
    at_fault format "status 127"
    script helper 'echo "Traceback (most recent call last):" >&2; echo IndexError >&2; exit 1'
    at_fault format "it said: IndexError"
    script helper 'echo $$'
    at_fault format "from the seed alone"
}

part_checkers() {
    script more 'echo $(($(wc -c) + 1))'
    script testlib '[ "$(cat "$2")" -ge "$(wc -c <"$1")" ] || { echo "too few" >&2; exit 1; }'
    script kattis '[ "$(cat)" -ge "$(cat "$2")" ] && exit 42; echo "too few" >"$3judgemessage.txt"; exit 43'
    local style
    for style in testlib kattis; do
        describe checker="\"$style\"" checker_style="\"$style\""
        expect_status 0 floodbench stress it.json --cases 10 -- ./more
        expect_status 1 floodbench stress it.json --shrink-seconds 300 -- echo 8
        expect_text out "wrong answer: the checker says: too few"
        printf '1 1\n.\n' >one.in
        echo 7 >one.ans
        expect_status 0 floodbench check it.json one.in
        echo 5 >one.ans
        expect_status 1 floodbench check it.json one.in
    done
    script helper 'exit 0'
    describe checker='"helper"'
    expect_status 0 floodbench stress it.json --cases 1 -- echo 0
    expect_text err "may accept any"
}

part_checker_faults() {
    script helper 'kill -SEGV $$'
    at_fault checker "signal 11"
    script helper 'echo "the jury is wrong" >&2; exit 3'
    at_fault checker "it said: the jury is wrong"
    script helper 'exit 1'
    at_fault checker "rejects the reference's own answer"
    script helper 'cmp -s "$2" "$3" || { echo "Traceback (most recent call last):" >&2; exit 1; }'
    at_fault checker "status 1"
    script helper 'exit 42'
    at_fault checker '"kattis"?'
    script helper 'exit 0'
    at_fault checker "status 0" checker_style='"kattis"'
}

part_tolerance() {
    script reals 'echo 0 1000000.5 2000000 yes'
    describe reference='"reals"' tolerance=1e-6
    local output
    for output in "0.000001 1000001.4 2000000 yes" "-0.0 1.0000005e6 2000000.0 yes"; do
        expect_status 0 floodbench stress it.json --cases 1 -- printf '%s\n' "$output"
    done
    for output in "0.000002 1000000.5 2000000 yes" "0 1000001.6 2000000 yes" "nan 1000000.5 2000000 yes" \
        "0x0 1000000.5 2000000 yes" "0 1000000.5 2000001 yes" "0 1000000.5 2000000" "0 1000000.5 2000000 yes 0"; do
        expect_status 1 floodbench stress it.json --shrink-seconds 0 -- printf '%s\n' "$output"
    done
}

part_case() {
    script word 'echo Yes'
    describe reference='"word"' case_sensitive=false
    expect_status 0 floodbench stress it.json --cases 1 -- echo YES
    expect_status 1 floodbench stress it.json --shrink-seconds 0 -- echo YESS
    describe reference='"word"'
    expect_status 1 floodbench stress it.json --shrink-seconds 0 -- echo YES
}

run_parts "$@"
