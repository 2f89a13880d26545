#!/usr/bin/env bash
# floodbench list, as a user runs it.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

names() {
    floodbench list "$@" | cut -d ' ' -f 1
}

expect_equal "$(names problems | xargs)" "ward walls swans label"
expect_equal "$(names problems 16946)" walls
expect_equal "$(names variants | sed -n 1,2p | xargs)" "naive bfs"
expect_equal "$(floodbench list variants | grep -c 'default)$')" 1
if [[ -e $build/libexec/floodbench/opencv.so ]]; then
    expect_equal "$(floodbench list variants swans | grep -c '^opencv .*(peer, threads)$')" 1
    expect_equal "$(printf '1 4\nLXXL\n' | floodbench solve swans --variant opencv)" 1
fi

# The list of all patterns says the same as the list of each problem.
floodbench list patterns >all
for problem in ward walls swans label; do
    expect_equal "$(awk -v problem=$problem 'index($2, problem) { print $1 }' all | sort)" \
        "$(names patterns $problem | sort)"
done
expect_equal "$(grep -vc ' worst for ' all)" 0
expect_text all "[density=0.593,grain=1]"
while read -r name _; do
    expect_text "$root/docs/patterns.md" "\`$name\`"
done <all

expect_status 2 floodbench list
expect_status 2 floodbench list shapes
expect_text err "problems, variants or patterns"
expect_status 2 floodbench list patterns lakes
expect_text err swans
expect_status 2 floodbench list patterns ward walls
expect_status 2 floodbench list patterns --plugin mine.so

if ! floodbench list problems --json >problems.json 2>err; then
    expect_text err libjansson-dev
    skip "this build has no Jansson"
fi
expect_text problems.json '"judge_number": "3197"'
expect_text problems.json '"judge_number": null'
for topic in problems variants patterns; do
    expect_equal "$(floodbench list $topic --json | sed -n 's/^    "name": "\(.*\)",$/\1/p')" \
        "$(names $topic)"
done
expect_status 0 floodbench list patterns walls --json
expect_text out '"default": 0.593,'
expect_status 0 floodbench list variants label --json --plugin "$build/tests/plugins/example.so"
expect_text out '"origin": "plug-in"'
expect_text out '"label": "a depth-first fill per region"'
