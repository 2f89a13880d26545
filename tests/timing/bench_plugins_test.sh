#!/usr/bin/env bash
# bench with plug-ins: a broken one becomes a row, and the run goes on.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/common.sh"

# with_plugins NAME...: sets `plugins` to the options that load them.
with_plugins() {
    plugins=()
    for name in "$@"; do
        plugins+=(--plugin "$build/tests/plugins/$name.so")
    done
}
small=(--size 9x11 --rounds 2 --time-limit 60 --variant bfs)

with_plugins wrong crash quit markup example
expect_status 1 floodbench bench walls --pattern maze,open "${small[@]}" "${plugins[@]}" --out broken
row="bfs,ok wrong,wrong crash,crash quit,crash '=<b>a_&b%,ok stack,unsupported"
expect_equal "$(fields broken/summary.csv 5,7)" "$row $row"
expect_text broken/summary.csv "row 9, column 11: expected"
expect_text broken/summary.csv "signal 11"
expect_text err "wrong on walls maze 9x11: wrong"
expect_text out "crash on 2"
expect_equal "$(LC_ALL=C ranked)" "=<b>a_&b% bfs contest"

for problem in ward swans label; do
    with_plugins wrong
    expect_status 1 floodbench bench "$problem" --pattern maze "${small[@]}" "${plugins[@]}"
    expect_equal "$(fields floodbench-results/summary.csv 7)" "ok wrong"
done

with_plugins hang
expect_status 1 floodbench bench walls --pattern maze,open --size 9x11 --variant hang \
    --time-limit 0.2 "${plugins[@]}" --out hung
expect_equal "$(fields hung/summary.csv 5,7)" "hang,timeout hang,timeout"

with_plugins version
expect_status 2 floodbench bench "${plugins[@]}"
expect_text err "recompile it"
expect_no_scratch
