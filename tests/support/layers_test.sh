#!/usr/bin/env bash
# Each folder includes only from itself and from those before it, and the peers from no other.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/harness.sh"

layers=(solvers generators bench/{base,subjects,results,measure,judge,report,cli})

# faults TREE: a line for each folder and each include that is out of order.
faults() (
    cd "$1"
    for folder in bench/*/; do
        [[ " ${layers[*]} bench/peers " == *" ${folder%/} "* ]] || echo "$folder is no layer"
    done
    find solvers generators bench -regex '.*\.\(c\|h\|cpp\)' -exec awk -v order="${layers[*]}" '
        function rank(path, i) {
            for (i = count; i > 0 && index(path, layer[i] "/") != 1; i--) continue
            return i
        }
        BEGIN { count = split(order, layer) }
        /^[ \t]*#[ \t]*include/ {
            split($0, parts, /["<>]/)
            from_peer = FILENAME ~ /^bench\/peers\//
            if (parts[2] ~ /^bench\/peers\// ? !from_peer : parts[2] ~ /(^|\/)\.\.\/|^tests\// ||
                rank(parts[2]) > (from_peer ? 1 : rank(FILENAME))) {
                print FILENAME ":" FNR ": includes " parts[2]
            }
        }' {} +
)

# The check finds each kind of fault.
mkdir -p planted/{solvers,generators,bench/{base,cli,peers,extra}}
echo '#include "bench/cli/a.h"' | tee planted/bench/{base,cli}/a.c >planted/solvers/a.c
echo '#include "../cli/a.h"' >planted/bench/base/b.h
echo '#include <bench/base/b.h>' >planted/bench/peers/c.cpp
echo '#include "bench/peers/c.h"' | tee planted/bench/peers/d.c >planted/bench/cli/d.c
faults planted >found
expect_equal "$(wc -l <found)" 6

faults "$root" >found
[[ ! -s found ]] || fail "$(cat found)"
