#!/usr/bin/env bash
# A set of 40 cases, chosen without --kill, fails each of the gallery's wrong answers.
# Arguments: the size, and the seeds to try.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

is_killed() {
    local input
    for input in "$1"/secret/*.in; do
        "$build/tests/stress/gallery_$1" "${@:2}" <"$input" | tr -d ' \r' >got
        tr -d ' ' <"${input%.in}.ans" | cmp -s got - || return 0
    done
    return 1
}

for seed in "${@:2}"; do
    for problem in ward walls swans label; do
        expect_status 0 floodbench gen $problem --suite $problem --cases 40 --size "$1" --seed "$seed"
        ! is_killed $problem || fail "the right program of $problem fails"
        mistakes=$(awk -F ' *[|] *' -v problem=$problem \
            '$1 == problem && $3 == "wrong answer" { print $2 }' "$root/tests/stress/gallery/verdicts.txt")
        for mistake in ${mistakes:?}; do
            is_killed $problem "$mistake" || fail "seed $seed: $problem $mistake survives"
        done
    done
done
