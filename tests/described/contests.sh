#!/usr/bin/env bash
# The manual's examples of the keys for whole inputs and for judging. Each reference gives answers
# that were worked out from the rules, and a mistake that is planted in it is caught and shrunk.
# shellcheck source=tests/described/common.sh
source "$(dirname "$0")/common.sh"

# example NAME INPUT ANSWER MISTAKE MOST_CELLS: MISTAKE is for sed.
example() {
    local problem=$examples/$1.json
    mkdir "$1"
    printf '%b\n' "$2" >"$1/1.in"
    printf '%b\n' "$3" >"$1/1.ans"
    expect_status 0 floodbench check "$problem" "$1"
    sed "$4" "$examples/$1.c" >"$1-wrong.c"
    expect_status 1 floodbench stress "$problem" --size 6x6 --time-limit 60 --shrink-seconds 300 "$1-wrong.c"
    expect_text out "wrong answer: "
    (($(shrunk_cells) <= $5)) || fail "$1 shrank only to $(shrunk_cells) cells"
}

example islands '2 2\n1 0\n0 1\n3 1\n1 0 1\n0 0' '1\n2' 's/int islands = 0/static int islands/' 1
example cabbages '2\n3 1 2\n2 0\n0 0\n1 1 1\n0 0' '2\n1' '/harvest(x, y + 1)/d' 2
example labyrinth '2 2\nA.\n.B' 'YES\n2\nRD' 's/step <= 4/step < 4/' 2
example wall-up '1 3 1\n...' 'X..' 's/map\[queue\[i\]\] = /map[queue[reached - 1 - i]] = /' 6
example perimeter '3\n###\n#.#\n###' '8 16' "s/!= 'o'/== '.'/" 1
example runs '2\n1 5\n..#.#\n3 2\n..\n.#\n#.' '1.5000001\n1.333333' 's/%.9f/%.0f/' 4

# race runs programs by other means than stress does.
if command -v hyperfine >/dev/null; then
    few=(--size 9x9 --pattern "open,maze" --time-limit 60)
    sed 's/int step = 1; step <= 4; step++/int step = 4; step > 0; step--/' "$examples/labyrinth.c" >other-way.c
    expect_status 0 floodbench race "$examples/labyrinth.json" other-way.c "${few[@]}"
    expect_status 1 floodbench race "$examples/labyrinth.json" labyrinth-wrong.c "${few[@]}"
    cc -o perimeter-solution "$examples/perimeter.c"
    expect_status 0 floodbench race "$examples/perimeter.json" ./perimeter-solution "$examples/perimeter.c" "${few[@]}"
    expect_status 1 floodbench race "$examples/perimeter.json" perimeter-wrong.c "${few[@]}"
fi
expect_status 0 floodbench hunt "$examples/cabbages.json" --size 8x8 --seconds 0.2 --time-limit 60 --out slow.in \
    "$examples/cabbages.c"
expect_status 0 floodbench stress "$examples/cabbages.json" --input slow.in "$examples/cabbages.c"
