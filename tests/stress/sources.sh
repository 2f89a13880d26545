#!/usr/bin/env bash
# stress on a class of sources, with --keep-going and --skip, and on folders of inputs.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

swans=$build/tests/stress/gallery_swans
stress=(floodbench stress swans --time-limit 60 --size 9x9)

# write_program FILE CODE: runs the C code with the right answer in `day`, then prints that.
write_program() {
    mkdir -p "$(dirname "$1")"
    cat >"$1" <<END
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int day;
    fscanf(popen("$swans", "r"), "%d", &day);
    $2;
    printf("%d\n", day);
}
END
}

write_program class/kim/main.c ''
write_program class/lee/main.c 'day += day == 2'
write_program 'class/=1+1,"x".c' 'puts("thinking"), fflush(stdout), abort()'
write_program class/park.c 'missing_name++'
echo 'print(0)' >class/choi.py
echo 'Monday' >class/notes.txt
mkdir tools
for tool in gcc as ld; do
    ln -s "$(command -v $tool)" tools
done
echo 'package main' >class/han.go
printf '#!/bin/sh\nexec absent-go\n' >tools/go
chmod +x tools/go
ln -s absent class/gone.c

# Python is missing, Go is broken and a link leads nowhere. The other programs are still judged.
expect_status 3 env PATH="$build:$work/tools" "${stress[@]}" class --cases 400 --shrink-seconds 60
expect_text err "install the package python3"
expect_text out "missing_name"
expect_text out "    thinking"
grep -Eq '^ *lee/main.c +c +wrong answer +[0-9.]+ s +[0-9.]+ MB +[0-9]x[0-9]: swans-shrunk' out ||
    fail "$(cat out)"
table=floodbench-failures/verdicts.csv
expect_equal "$(head -n 1 $table | cut -d , -f 1-3)" program,language,verdict
for row in '"'\''=1+1,""x"".c",c,crash,' 'choi.py,python,not judged,' 'kim/main.c,c,accepted,' \
    'notes.txt,,not judged,' 'han.go,go,not judged,' 'gone.c,c,not judged,' 'lee/main.c,c,wrong answer,' 'park.c,c,compile error,'; do
    expect_text $table "$row"
done
cp $table before.csv
expect_status 1 bash -c "$(sed -n 's/^replay: //p' out | tail -n 1)"
expect_text out "wrong answer: "
cmp $table before.csv

# A corner that always fails is kept apart from another mistake, though both are wrong answers.
write_program two.c 'if (day == 3) return 4; day += day == 0 || day == 2'
expect_status 1 "${stress[@]}" two.c --keep-going --cases 300 --shrink-seconds 60
grep -Eq '^  wrong answer on [0-9]+ cases, all tagged .*day-0' out || fail "$(cat out)"
expect_text out "  crash (ended the process with exit status 4) on "
expect_equal "$(grep -c '^shrunk to: ' out)" 3
expect_text out "expected '0', got '1'"
expect_text out "expected '2', got '3'"

# Neither the campaign nor the shrinker ends on a skipped case.
write_program corner.c 'day += day == 0'
expect_status 0 "${stress[@]}" corner.c --skip day-0 --cases 60
expect_text out "note: --skip left out "
expect_status 1 "${stress[@]}" --skip day-0,one-row,one-column --shrink-seconds 60 -- echo 99
expect_text out "shrunk to: 2x2"
expect_text out "there: line 1: expected '1'"
expect_status 2 "${stress[@]}" --skip empty-trip -- "$swans"
expect_text err "day-0"

# Limits: the allowances come with --language, and an explicit limit is final.
expect_status 0 floodbench stress swans --cases 1 --language java -- "$swans"
expect_text out "limits: 3 s, 528 MB (java)"
expect_status 0 floodbench stress swans --cases 1 --language python --time-limit 9 -- "$swans"
expect_text out "limits: 9 s, 544 MB (python)"
expect_status 1 "${stress[@]}" --shrink-seconds 0 -- "$build/tests/stress/misbehave" allocate 300
expect_text out "hint: these are the limits for C"
echo 'ballast = b"x" * (600 << 20)' >hungry.py
expect_status 1 "${stress[@]}" --shrink-seconds 0 hungry.py
expect_text out "give --language pypy"

# A command that never gets as far as its input is a usage error.
expect_status 2 "${stress[@]}" --out none -- sh absent.sh
expect_text err "absent.sh"
expect_text err "on every input"
expect_equal "$(ls none)" ""

mkdir -p data/more
printf '1 3\nLXL\n' | tee data/a.in >data/more/b.in
echo 1 >data/a.ans
echo 2 >data/more/b.ans
expect_status 0 "${stress[@]}" --input data "$swans"
expect_text out "accepted: 2 cases passed"
expect_text err "b.ans"
! grep -q a.ans err || fail "a right answer file was reported"

# Polygon's names are taken too, so no test in a folder is passed over in silence.
echo 'Three tests.' >data/README
cp data/a.in data/03
echo 7 >data/03.a
expect_status 0 "${stress[@]}" --input data "$swans"
expect_text out "accepted: 3 cases passed"
expect_text err "03.a disagrees"

expect_status 1 floodbench hunt swans --time-limit 60 class/park.c
expect_text out "compile error:"
expect_status 0 floodbench hunt swans --time-limit 60 --size 9x9 --seconds 0.01 class/kim/main.c
expect_text out "hunted: main.c on swans"

# A lake of 400 cells is slow for this program only if it is a strip.
cat >strips.c <<END
#include <stdio.h>
#include <unistd.h>
int main(void) {
    int rows, cols;
    scanf("%d %d", &rows, &cols);
    usleep(rows < 5 || cols < 5 ? 40000 : 0);
    lseek(0, 0, SEEK_SET);
    execl("$swans", "swans", NULL);
}
END
for seconds in 1 5 25 125; do # a busy machine gets more time
    expect_status 0 floodbench hunt swans --time-limit 60 --size 20x20 --seconds $seconds --any-aspect strips.c
    read -r rows cols <floodbench-hunt.in
    ((rows >= 5 && cols >= 5)) || break
done
(((rows < 5 || cols < 5) && rows * cols > 390 && rows * cols <= 400)) || fail "$(cat out)"
expect_status 0 floodbench check swans floodbench-hunt.in

mkdir empty
while read -ra words; do
    expect_status 2 floodbench "${words[@]}"
done <<'END'
stress swans empty
stress swans class/notes.txt
stress swans two.c absent.c
stress swans two.c --language cobol
stress swans two.c --language java
stress swans two.c --variant bfs
stress swans two.c -- true
stress swans --language java
hunt swans two.c corner.c
END
