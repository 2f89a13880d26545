#!/usr/bin/env bash
# A reference that does not use the standard streams is at fault, in every command. Each argument
# names a part to run; the default is all.
# shellcheck source=tests/described/common.sh
source "$(dirname "$0")/common.sh"

printf '1 2\n.#\n' >case.in

# expect_blamed WORDS ARGUMENT...
expect_blamed() {
    expect_status 2 floodbench "${@:2}"
    expect_text err "the reference is at fault"
    expect_text err "$1"
}

# counter FILE CODE: a reference in C that runs the code first.
counter() {
    cat >"$1" <<END
#include <stdio.h>
int main(void) {
    int size = 0;
    $2;
    while (getchar() != EOF) size++;
    printf("%d\n", size);
}
END
    describe reference="\"$1\""
}

part_silent() {
    counter usaco.c 'freopen("maze.out", "w", stdout)'
    expect_blamed "printed nothing" stress it.json --cases 5 -- true
    script blank 'echo'
    describe reference='"blank"'
    : >case.ans
    expect_blamed "printed nothing" check it.json case.in
    expect_blamed "printed nothing" gen it.json --suite data
    expect_equal "$(find data -type f)" ""
    expect_blamed "printed nothing" hunt it.json --seconds 0.01 -- true
    expect_blamed "printed nothing" race it.json true --pattern maze
    rm case.ans
}

part_deaf() {
    counter local.c 'freopen("input.txt", "r", stdin)'
    expect_blamed "must read standard input" stress it.json --cases 5 -- echo 0
    counter guarded.c 'if (size) freopen("input.txt", "r", stdin)'
    expect_status 0 floodbench stress it.json --cases 5 -- ./count
}

# Nothing may be the right answer to some cases. There it is no ground for a verdict, either.
part_sometimes_empty() {
    script walls 'tr -cd "#"'
    describe reference='"walls"'
    expect_status 0 floodbench stress it.json --cases 10 -- ./walls
    expect_status 1 floodbench stress it.json --cases 10 -- true
    printf '1 2\n..\n' >open.in
    expect_status 2 floodbench stress it.json --input open.in -- echo none
    expect_text err "the reference printed nothing, and the program did"
}

part_disputed() {
    describe
    echo 99 >case.ans
    expect_status 2 floodbench stress it.json --input case.in -- ./count
    expect_text err "that file or the reference is at fault"
}

run_parts "$@"
