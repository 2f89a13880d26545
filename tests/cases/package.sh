#!/usr/bin/env bash
# gen --package writes a Kattis problem package whose programs work without floodbench.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

examples=$root/docs/examples/problems

# wrong NAME MISTAKE: the gallery's swans as a source of its own, with a header beside it.
wrong() {
    sed "s/chosen_mistake(argc, argv, names)/$2/" "$root/tests/stress/gallery/swans.c" >"$1"
}
cp "$root/tests/stress/gallery/contest.h" .
wrong 'no water.c' SWAN_NOT_WATER
wrong capped.c CAPPED_AT_21
echo 'int main(void) { return 1; }' >dies.c

expect_status 0 floodbench gen swans --package swans --size 6x6,40x40 --cases 8 \
    --kill 'no water.c' --kill capped.c --kill dies.c
expect_equal "$(cd swans/submissions && echo */*)" \
    "accepted/swans.c partially_accepted/capped.c run_time_error/dies.c wrong_answer/no_water.c"
expect_text swans/problem.yaml "type: scoring"
expect_text swans/problem.yaml "memory: 256"
expect_text swans/domjudge-problem.ini "timelimit = '1'"
expect_text swans/data/secret/subtask1/testdata.yaml "input_validator_flags: '6 6'"
expect_status 0 floodbench check swans swans
cc -fsyntax-only swans/submissions/wrong_answer/no_water.c
cc swans/input_validators/format.c -o validate
mapfile -t large < <(grep -lx "40 40" swans/data/secret/subtask2/*.in)
expect_status 42 ./validate 40 40 <"${large[0]}"
expect_status 43 ./validate 6 6 <"${large[0]}"

# Another run keeps what the setter filled in, and files a program under its new verdict.
echo 'My story.' >>swans/problem_statement/problem.en.tex
echo 'author: me' >>swans/problem.yaml
expect_status 0 floodbench gen swans --package swans --size 40x40 --cases 4 --kill capped.c
expect_text out "kept your swans/problem_statement/problem.en.tex"
expect_text swans/problem_statement/problem.en.tex 'My story.'
expect_text out "which the set was made for: type: pass-fail"
expect_text out "no_water.c: wrong answer on "
expect_equal "$(echo swans/submissions/*/capped.c)" swans/submissions/wrong_answer/capped.c
expect_equal "$(find swans/data/secret -mindepth 1 -type d)" ""
echo '/* mine */' >>swans/input_validators/format.c
before=$(find swans -type f -exec cksum {} + | sort)
expect_status 2 floodbench gen swans --package swans --size 4x4 --cases 4 --seconds 0.1
expect_equal "$(find swans -type f -exec cksum {} + | sort)" "$before"

# A checker of testlib's kind is called as Kattis calls its own.
expect_status 0 floodbench gen "$examples/labyrinth.json" --package labyrinth --size 4x4 --cases 3
expect_text labyrinth/problem.yaml "validation: custom"
checker=labyrinth/output_validators/checker sample=labyrinth/data/sample/generated-1
expect_status 0 "$checker/build"
mkdir feedback
expect_status 42 "$checker/run" $sample.in $sample.ans feedback < <(cat $sample.ans)
expect_status 43 "$checker/run" $sample.in $sample.ans feedback <<<nonsense
[[ -s feedback/judgemessage.txt ]] || fail "the checker's words are lost"

# The description's own validator exits with 42 and 43 too.
expect_status 0 floodbench gen "$examples/perimeter.json" --package perimeter --size 4x4 --cases 2
expect_status 0 perimeter/input_validators/validator/build
expect_status 42 perimeter/input_validators/validator/run <perimeter/data/sample/generated-1.in
expect_status 43 perimeter/input_validators/validator/run <<<x
# Its reference uses named files, which such a judge does not give.
expect_status 0 perimeter/submissions/accepted/reference/build
expect_status 0 perimeter/submissions/accepted/reference/run <perimeter/data/sample/generated-1.in
cmp out perimeter/data/sample/generated-1.ans

expect_status 2 floodbench gen swans --package other --kill "$build/tests/stress/gallery_swans"
expect_text err "no source file"
