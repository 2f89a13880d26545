#!/usr/bin/env bash
# Every variant gives the answers in samples/ and mistakes/, and check accepts their inputs.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

need_data
mapfile -t variants < <(floodbench list variants | cut -d ' ' -f 1)
((${#variants[@]} >= 2)) || fail "no variants are listed"

for input in "$FLOODBENCH_DATA"/{samples,mistakes}/*.in; do
    name=${input##*/}
    expect_status 0 floodbench check "${name%%-*}" "$input"
    for variant in "${variants[@]}"; do
        expect_status 0 floodbench solve "${name%%-*}" "$input" --variant "$variant"
        cmp out "${input%.in}.out" || fail "$variant is wrong on $name"
    done
done
