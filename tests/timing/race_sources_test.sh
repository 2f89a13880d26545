#!/usr/bin/env bash
# race on source files, each under its own limits and a short name, and on a described problem.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/common.sh"

small=(--pattern maze --size 9x11 --rounds 2)
mkdir -p class/kim class/lee
cp "$root"/tests/stress/gallery/{walls.c,contest.h} class/kim
cp "$root"/tests/stress/gallery/{walls.c,contest.h} class/lee
cp "$root/tests/languages/walls/walls.py" "class/park's \$(touch ran).py"
before=$(ls -AR class)

expect_status 0 floodbench race walls class 'floodbench solve walls --variant bfs' "${small[@]}" --out all
expect_text out "limits of kim/walls.c: 2 s, 512 MB (c)"
expect_text out ".py: 8 s, 1056 MB (python)"
expect_equal "$(fields all/summary.csv 7)" "ok ok ok ok ok"
expect_text all/summary.csv ",lee/walls.c,0,ok"
expect_equal "$(ls -AR class)" "$before"
expect_equal "$(find . -name ran)" ""
reject_text all "$work"
grep -Eq '"limit_mb": ?1056' all/samples.json || fail "the margins are not to the language's limits"

# One that can't be built has its row, and the others still run.
echo 'int main(void) { return absent; }' >broken.c
expect_status 1 floodbench race walls broken.c class/kim/walls.c "${small[@]}" --time-limit 60 --out some
expect_text err "leaving out broken.c"
expect_text err absent
expect_equal "$(fields some/summary.csv 5,7)" "broken.c,crash walls.c,ok floodbench solve walls,ok"
expect_text some/summary.csv "does not compile"
expect_text out broken.c

# A source is held to its memory limit.
echo 'ballast = b"x" * (200 << 20)' | cat - class/*.py >hungry.py
expect_status 1 floodbench race walls hungry.py "${small[@]}" --time-limit 60 --memory-limit 100
expect_text err "of memory"

# A script that the shell can run stays a command, and has no allowances.
printf '#!/bin/sh\nexec floodbench solve walls\n' >script.py
chmod +x script.py
expect_status 0 floodbench race walls ./script.py "${small[@]}" --time-limit 60
reject_text out "limits of"

expect_status 2 floodbench race walls broken.c --language java

cat >count.json <<'END'
{"name": "count <b>", "header": "{rows} {cols}", "rows": [1, 12], "cols": [1, 30],
 "open": ["."], "solid": ["#"], "reference": "count.c", "time_limit": 30}
END
cat >count.c <<'END'
#include <stdio.h>
int main(void) {
    int count = 0;
    for (int cell; (cell = getchar()) != EOF;) count += cell == '#';
    printf("%d\n", count);
}
END
expect_status 1 floodbench race count.json "tr -cd '#' | wc -c" 'echo -1' --pattern maze,noise --rounds 2 --out own
expect_text out "count <b>"
expect_text own/summary.csv "count <b>,maze,12,30,reference,0,ok"
expect_equal "$(fields own/summary.csv 7)" "ok wrong ok ok wrong ok"
reject_text out "-bit"
expect_status 0 floodbench report own
floodbench gen count.json --pattern maze >own.in
expect_status 0 floodbench race count.json count.c --input own.in --rounds 2 --out file
expect_status 0 floodbench report file
expect_status 2 floodbench race count.json cat --size 13x30
expect_no_scratch
