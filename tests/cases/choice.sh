#!/usr/bin/env bash
# --cases, --skip and --size choose the cases of a set, and several sizes make subtasks.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

count_cases() {
    find "$1" -name '*.in' | wc -l
}
largest_side() {
    head -qn 1 "$1"/*.in | tr ' ' '\n' | sort -n | tail -n 1
}

expect_status 0 floodbench gen swans --suite data --size 30x30
(($(count_cases data/secret) > 200)) || fail "a whole set has more cases"
expect_equal "$(largest_side data/secret)" 30

# A chosen set replaces the generated cases, but none that the setter wrote or changed.
printf '1 2\nLL\n' >data/secret/900-mine.in
echo 0 >data/secret/900-mine.ans
echo >>data/secret/001-tiny.ans
mv data/secret/{001-tiny,901-changed}.in
mv data/secret/{001-tiny,901-changed}.ans
expect_status 0 floodbench gen swans --suite data --size 30x30 --cases 20 --skip day-0,one-row
expect_text out "also holds 2 from before"
rm data/secret/90[01]-*
expect_equal "$(count_cases data/secret)" 20
expect_equal "$(cat data/*/*.ans | grep -cx 0)" 0
expect_equal "$(head -qn 1 data/*/*.in | grep -c '^1 ')" 0
(($(sort -u data/secret/*.ans | wc -l) >= 7)) || fail "the answers hardly differ"
ls data/secret/*-pattern-leaky-maze.in

expect_status 0 floodbench gen walls --suite subtasks --size 40x40,6x6 --cases 9
expect_equal "$(count_cases subtasks/secret/subtask1) $(count_cases subtasks/secret/subtask2)" "4 5"
expect_equal "$(largest_side subtasks/secret/subtask1) $(largest_side subtasks/secret/subtask2)" "6 40"
expect_status 0 floodbench check walls subtasks
expect_status 0 floodbench gen walls --suite subtasks --size 6x6 --cases 3
expect_equal "$(cd subtasks/secret && echo */)" '*/'

# A case that alone fails a program is kept, and without room for it the set is a finding.
for size in '2 1' '1 3'; do
    cat >"odd${size% *}" <<END
#!/bin/sh
input=\$(cat)
case \$input in '$size'?[01]*) echo 9 ;; *) echo "\$input" | '$build/tests/stress/gallery_walls' ;; esac
END
    chmod +x "odd${size% *}"
done
expect_status 0 floodbench gen walls --suite few --size 3x3 --cases 2 --kill ./odd1 --kill ./odd2
expect_equal "$(head -qn 1 few/secret/*.in | sort | xargs)" "1 3 2 1"
expect_status 1 floodbench gen walls --suite few --size 3x3 --cases 1 --kill ./odd1 --kill ./odd2
expect_text out "--cases leaves no room"

while IFS='|' read -r options message; do
    read -ra options <<<"$options"
    expect_status 2 floodbench gen walls "${options[@]}"
    expect_text err "$message"
done <<'END'
--cases 5|--cases needs --suite or --package
--size 3x3,4x4|several make the subtasks
--suite new --size 2000x2000|at most 1000x1000
--suite new --skip day-0|unknown tag 'day-0'
--suite new --size 3x3,4x4 --cases 1|a case for each of the 2 subtasks
--suite new --size 1x1 --skip one-row|no case of 1x1 is left
END
