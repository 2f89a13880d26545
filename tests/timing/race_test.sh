#!/usr/bin/env bash
# race: only right programs are ranked, and a command reaches the shell as typed.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/common.sh"

small=(--pattern maze --size 9x11 --rounds 2)
right='floodbench solve walls --variant bfs'

odd="tr -d '#' | floodbench solve walls | sed \"s/\$/ /\" # {x} \`touch ran\` \\"
expect_status 0 floodbench race walls "$right" "$odd" "${small[@]}" --time-limit 60 --out fine
expect_equal "$(fields fine/summary.csv 7)" "ok ok ok"
expect_text fine/summary.csv "walls,maze,9,11,$right,0,ok"
expect_text fine/summary.csv ",\"${odd//\"/\"\"}\",0,ok"
expect_text fine/summary.csv ",floodbench solve walls,0,ok"
expect_text out "time limit"
[[ ! -e ran ]] || fail "a comment in a command was run"
reject_text fine "$work"

# Every run gets the real input and a pipe: the check, and at least one in each round.
expect_status 0 floodbench race walls "test -p /dev/stdout && tee -a seen | $right" "${small[@]}" \
    --time-limit 60
(($(grep -c '^9 11$' seen) >= 3)) || fail "some runs had no input"
[[ ! -e floodbench-results ]] || fail "a race without --out wrote a folder"

once="test ! -e used && touch used && $right"
expect_status 1 floodbench race walls cat "$right; exit 7" ./absent yes "$once" '=1+1' \
    "${small[@]}" --time-limit 60 --out broken
expect_equal "$(fields broken/summary.csv 7)" "wrong crash crash wrong crash crash ok"
expect_text broken/summary.csv "exit status 7"
expect_text broken/summary.csv "on a later run"
expect_text broken/summary.csv ",'=1+1,"
expect_text err "absent: "
expect_equal "$(ranked)" "floodbench solve walls"

expect_status 0 floodbench race walls 'sleep 100' "${small[@]}" --time-limit 0.2 --out slow
expect_text slow/summary.csv "sleep 100,0,timeout,,,"

# A hungry command's memory is its own, not that of the next one too.
hungry="dd if=/dev/zero of=/dev/null bs=150M count=1; $right"
expect_status 0 floodbench race walls "$hungry" "${small[@]}" --time-limit 60 --out memory
read -r large small_one <<<"$(fields memory/summary.csv 19)"
((large > 150 << 20 && small_one < 100 << 20)) || fail "peaks of $large and $small_one bytes"

# A crash with less stack than the judge gives is not the program's fault.
(
    ulimit -s 8192
    expect_status 3 floodbench race walls 'kill -SEGV $$' "${small[@]}" --time-limit 60
    expect_text err "the stack is held by"
    expect_status 1 floodbench race walls 'kill -SEGV $$' "${small[@]}" --stack-limit 8
)

expect_status 2 floodbench race walls
expect_text err "missing a command"
expect_status 2 floodbench race walls cat cat
expect_text err twice
expect_no_scratch
