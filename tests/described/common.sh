# shellcheck shell=bash
# For tests of described problems.
# shellcheck source=tests/support/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/harness.sh"

# shellcheck disable=SC2034
examples=$root/docs/examples/problems

# script NAME LINE: an executable for sh.
script() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

# describe [KEY=JSON]...: writes it.json, a small maze with these keys changed. KEY= drops one.
describe() {
    local -A keys=([name]='"it"' [header]='"{rows} {cols}"' [rows]='[1, 6]' [cols]='[1, 6]'
        [open]='["."]' [solid]='["#"]' [reference]='"count"' [time_limit]=60)
    local change key comma=
    for change; do
        keys[${change%%=*}]=${change#*=}
    done
    {
        echo '{'
        for key in "${!keys[@]}"; do
            [[ -z ${keys[$key]} ]] || { echo "$comma\"$key\": ${keys[$key]}" && comma=,; }
        done
        echo '}'
    } >it.json
}

script count 'exec wc -c'

# shrunk_cells: of the case that the report in `out` ends with.
shrunk_cells() {
    echo $(($(sed -n 's/^shrunk to: \([0-9]*\)x\([0-9]*\).*/\1 * \2/p' out)))
}

# run_parts [NAME]...: runs the functions part_NAME, or all whose names start so.
run_parts() {
    local part parts=("$@")
    (($#)) || mapfile -t parts < <(compgen -A function part_)
    for part in "${parts[@]}"; do
        rm -rf floodbench-failures
        "part_${part#part_}"
    done
}
