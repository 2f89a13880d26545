#!/usr/bin/env bash
# stress against programs that misbehave, and its options.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

misbehave=$build/tests/stress/misbehave
walls=$build/tests/stress/gallery_walls
stress=(floodbench stress walls --time-limit 60 --shrink-seconds 0)
mkdir temporary
export TMPDIR=$work/temporary

expect_status 1 "${stress[@]}" --time-limit 0.1 --shrink-seconds 60 --shard 90/90 -- "$misbehave" hang
expect_text out "time limit: still running after 0.1 s"
expect_text out "shrunk to: 1x1"

expect_status 1 "${stress[@]}" -- "$misbehave" flood stdout
expect_text out "output limit: "
expect_status 1 "${stress[@]}" --time-limit 0.1 -- "$misbehave" flood stderr
expect_text out "time limit: "
(($(wc -c <out) < 4000)) || fail "the flood reached the report"

expect_status 1 "${stress[@]}" -- "$misbehave" complain
expect_text out "crash: killed by signal 6 (SIGABRT"
expect_text out "?[2Jlast words"
expect_status 1 "${stress[@]}" -- "$misbehave"
expect_text out "crash: ended the process with exit status 7"

expect_status 1 "${stress[@]}" --memory-limit 20 -- "$misbehave" allocate 30
expect_text out "past the limit of 20 MB"

# A program that never reads a large input.
floodbench gen walls >large.in
expect_status 1 "${stress[@]}" --input large.in -- true
expect_text out "got the end of the output"

# A user's own file is shrunk like any other case.
printf '3 7\r\nXXXXXXX\r\nXXXXXXX\r\nXLXXXLX' >lake.in
expect_status 1 floodbench stress swans --time-limit 60 --shrink-seconds 300 --input lake.in -- echo 0
expect_text out "shrunk to: 1x3"

# A program built with AddressSanitizer starts under any stack limit, such as those of shrinking.
printf '#include <stdio.h>\nint main(void) { return puts("0") < 0; }\n' >zero.c
cc -fsanitize=address zero.c -o sanitized
expect_status 1 floodbench stress swans --time-limit 60 --stack-limit 8.3 --input lake.in -- ./sanitized
expect_text out "wrong answer: "
expect_text out "shrunk to: 1x3"

expect_status 2 "${stress[@]}" -- ./absent
expect_text err "cannot run './absent'"
expect_status 2 "${stress[@]}" -- "echo 0"
expect_text err "no shell"

# Arguments arrive as given, and come back as given in the replay.
expect_status 1 floodbench stress swans --time-limit 60 --out "a folder" -- "$misbehave" echo "\$x '*'" --help
expect_text out "got '[\$x '*'][--help]"
expect_status 1 bash -c "$(sed -n 's/^replay: //p' out)"
expect_text out "got '[\$x '*'][--help]"

expect_status 1 "${stress[@]}" -- "$misbehave" echo $'\e[2J\n\'7'
! grep -q $'\e' out || fail "a control character reached the terminal"
expect_status 1 bash -c "$(sed -n 's/^replay: //p' out)"
expect_text out "'7]"

# expect_gone FILE: the processes listed there end within ten seconds.
expect_gone() {
    local processes process tries=0
    read -ra processes <"$1"
    expect_equal "${#processes[@]}" 4
    for process in "${processes[@]}"; do
        while [[ -e /proc/$process ]]; do
            ((++tries < 500)) || fail "process $process was left behind"
            sleep 0.02
        done
    done
}

expect_status 1 "${stress[@]}" -- "$misbehave" scatter strays
expect_gone strays
for signal in INT TERM KILL; do
    rm strays
    "${stress[@]}" -- "$misbehave" scatter strays and-hang >out &
    until [[ -s strays ]]; do
        kill -0 $! && sleep 0.02
    done
    kill -$signal $!
    status=0
    wait $! 2>/dev/null || status=$?
    expect_equal "$status" $((128 + $(kill -l $signal)))
    [[ $signal == KILL ]] || expect_text out "interrupted: 0 cases passed"
    expect_gone strays
done
expect_equal "$(ls -A temporary)" ""

# record NAME OPTION...: leaves a checksum of each case in the file NAME.
record() {
    # shellcheck disable=SC2016
    expect_status 0 "${stress[@]}" --size 9x9 --cases 24 "${@:2}" -- \
        sh -c 'cksum </dev/stdin >>"$0"; exec "$1"' "$1" "$walls"
}
record whole --seed 5
expect_text out "incomplete: 24 cases passed"
expect_text out "slowest: "
expect_text out "% of the limit of 512 MB (case "
expect_text out "note: stopped before case 25"
record again --seed 5
cmp whole again
record other --seed 6
cmp -s whole other && fail "two seeds gave the same cases"
for shard in 1 2 3; do
    record "shard$shard" --seed 5 --shard $shard/3
done
paste -d '\n' shard1 shard2 shard3 | cmp - whole

# shellcheck disable=SC2016
expect_status 0 "${stress[@]}" --size 20x21,30x31 --cases 8 -- sh -c 'head -n 1 </dev/stdin >>sizes; exec "$0"' "$walls"
expect_equal "$(tail -n 2 sizes | xargs)" "20 21 30 31"

expect_status 0 "${stress[@]}" --seconds 0.05 -- "$walls"
expect_status 0 floodbench stress label --binary --size 9x9 --cases 200 --time-limit 60 -- \
    "$build/tests/stress/gallery_label" values-ignored
expect_status 1 floodbench stress label --connectivity 8 --time-limit 60 -- \
    "$build/tests/stress/gallery_label"
expect_text out "shrunk to: 2x2, 8-connected"

while read -ra words; do
    expect_status 2 floodbench "${words[@]}"
done <<'END'
stress
stress walls ./program
stress walls --
stress walls --shard 0/2
stress walls --shard 3/2
stress walls --shard 2
stress walls --time-limit 0
stress walls --connectivity 8
stress walls --variant none
stress walls --variant bfs -- true
stress walls --input absent.in -- true
stress swans --size 1x1
stress label --values
hunt walls
stress label --connectivity 4,8 -- true
gen walls --size 3x3,4x4
hunt walls --variant bfs --cases 3
hunt walls --variant bfs --out .
END
