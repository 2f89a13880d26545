#!/usr/bin/env bash
# A description's reference and validator: what is asked of them, and who is blamed.
# shellcheck source=tests/described/common.sh
source "$(dirname "$0")/common.sh"

# blamed WORDS KEY=JSON...: the reference is at fault, in stress and in a test set.
blamed() {
    describe "${@:2}"
    rm -rf floodbench-failures
    expect_status 2 floodbench stress it.json -- ./count
    expect_text err "the reference is at fault"
    expect_text err "$1"
    ! grep -E '^(crash|time limit|wrong answer)' out || fail "the program got the verdict"
    expect_status 0 floodbench check it.json floodbench-failures/it-reference-*.in
    expect_status 2 floodbench gen it.json --suite unwritten
    expect_text err "the reference is at fault"
}

script crashes 'echo "out of range" >&2; kill -SEGV $$'
script exits 'exit 1'
script spins 'while :; do :; done'
blamed "it said: out of range" reference='"crashes"'
blamed "exited with status 1" reference='"exits"'
blamed "still running after 0.04 s" reference='"spins"' time_limit=0.01
echo 'int main(void) { return missing; }' >broken.c
describe reference='"broken.c"'
expect_status 2 floodbench stress it.json -- ./count
expect_text err '"reference": broken.c does not compile'

# One build of the reference serves a whole class.
mkdir tools class
for compiler in cc gcc; do
    script tools/$compiler "echo \"\$*\" >>'$work/builds'; PATH='$PATH' exec $compiler \"\$@\""
done
echo 'int puts(const char *); int main(void) { return puts("1") < 0; }' >one.c
script class/kim 'echo 1'
script class/lee 'echo 1'
describe reference='"one.c"'
PATH=$work/tools:$PATH expect_status 0 floodbench stress it.json --cases 10 class/kim class/lee
expect_equal "$(grep -c -- -O2 builds)" 1

# This validator wants two solid cells or more. The program fails on any case with a solid cell, and
# keeps every input that it is given.
# shellcheck disable=SC2016
script two-walls 'n=$(tr -cd "#"); [ ${#n} -ge 2 ] && exit 42; echo "too few walls" >&2; exit 43'
# shellcheck disable=SC2016
script records 'n=$(tr -cd "#"); echo ${#n} >>"$1"; [ -n "$n" ] || echo 1'
describe validator='"two-walls"' reference='"class/kim"'
expect_status 1 floodbench stress it.json --shrink-seconds 300 -- ./records "$work/walls-seen"
expect_equal "$(shrunk_cells) $(sort -n walls-seen | head -n 1)" "2 2"
printf '1 2\n.#\n' >one-wall.in
expect_status 1 floodbench check it.json one-wall.in
expect_text err "the validator says: too few walls"
expect_status 2 floodbench gen it.json --pattern open
expect_text err "too few walls"

# shellcheck disable=SC2016
script one-row 'read -r rows _; [ "$rows" = 1 ] || { echo "only one row, please"; exit 1; }'
describe validator='"one-row"' reference='"class/kim"' rows='[1, 2]' cols='[1, 3]'
expect_status 0 floodbench gen it.json --suite data
grep -E '^note: the validator refused [0-9]+ more, [1-9][0-9]* of them full-size' out
expect_equal "$(cat data/*/*.in | sed -n 's/ [0-9]$//p' | sort -u)" 1

describe validator='"one-row"' reference='"class/kim"' rows='[2, 3]' cols='[1, 2]'
expect_status 2 floodbench stress it.json -- class/kim
expect_text err "most cases are left out"
expect_text err "is legal: the validator says: only one row, please"
