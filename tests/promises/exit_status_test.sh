#!/usr/bin/env bash
# Each exit status, from each command that can give it. Nothing but results is on standard output.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/commands.sh
source "$root/tests/support/commands.sh"

printf '1 3\n010\n' >good
printf '1 3\n0?0\n' >bad
printf '1 3\r\n010\r\n' >loose
touch file
small=(--input good --rounds 2 --time-limit 60)
quick=(--size 5x5 --time-limit 60)

# Command lines that succeed, and print something.
fine=(
    "--help"
    "--version"
    "list patterns"
    "solve walls good"
    "gen walls --size 3x3"
    "show walls good"
    "bench walls ${small[*]} --variant bfs --kernels-only --out run"
    "race walls ${small[*]} ./right"
    "compare run run"
    "stress walls ${quick[*]} --cases 2 -- ./right"
    "hunt walls ${quick[*]} --seconds 0.01 --variant bfs"
)
printf '#!/bin/sh\nexec floodbench solve walls\n' >right
chmod +x right

to_full_disk() {
    "$@" >/dev/full
}

for line in "${fine[@]}"; do
    read -ra words <<<"$line"
    expect_status 0 floodbench "${words[@]}"
    [[ -s out ]] || fail "'$line' printed nothing"
    expect_status 3 to_full_disk floodbench "${words[@]}"
    expect_text err "floodbench: "
done
expect_status 0 floodbench check walls good
expect_status 0 floodbench report run

# Findings.
expect_status 1 floodbench check walls loose
expect_status 1 floodbench race walls "${small[@]}" 'echo 000'
expect_status 1 floodbench stress walls --input good --shrink-seconds 0 -- echo wrong
expect_status 1 floodbench bench walls "${small[@]}" --kernels-only --variant wrong \
    --plugin "$build/tests/plugins/wrong.so" --out wrong

expect_refusal() {
    expect_status "$1" floodbench "${@:2}" </dev/null
    [[ -s err && ! -s out ]] || fail "'${*:2}' should print a message and no result"
}

# Bad usage or input.
expect_refusal 2
expect_refusal 2 no-such-command
for command in $(commands); do
    expect_refusal 2 "$command" no-such-name
done
for input in bad absent .; do
    expect_refusal 2 solve walls "$input"
    expect_refusal 2 show walls "$input"
    expect_refusal 2 bench walls --input "$input"
    expect_refusal 2 race walls --input "$input" ./right
    expect_refusal 2 stress walls --input "$input" -- ./right
done

# The machine: a folder that can't be made, a missing tool, a missing helper.
expect_refusal 3 show walls good --out file/below.png
expect_refusal 3 gen walls --suite file/below
expect_refusal 3 bench walls "${small[@]}" --out file/below
expect_status 3 env PATH="$build" floodbench race walls "${small[@]}" ./right
expect_text err hyperfine
mkdir -p alone/in/a
cp "$build/floodbench" alone/in/a
expect_status 0 alone/in/a/floodbench solve walls good
expect_status 3 alone/in/a/floodbench bench
expect_text err "is missing"
