#!/usr/bin/env bash
# Lint refuses each problem's constant in shared code, and nowhere else.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

mkdir -p solvers/{core,problems/ward} bench/measure generators
for constant in FB_WARD FB_WALLS FB_SWANS FB_LABEL FB_LABEL_16; do
    for file in solvers/core/a.c bench/measure/a.h generators/a.c; do
        echo "if (problem == $constant) {" | tee solvers/problems/ward/a.c >$file
        expect_status 1 "$root/scripts/check-problem-names" $file solvers/problems/ward/a.c
        expect_equal "$(<out)" "$file:1:if (problem == $constant) {"
    done
done
echo FB_LABELS_NPY >solvers/core/a.c
expect_status 0 "$root/scripts/check-problem-names" solvers/core/a.c solvers/problems/ward/a.c
