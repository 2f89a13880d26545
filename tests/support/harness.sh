# shellcheck shell=bash
# For tests of the command: puts floodbench on PATH and works in a folder that is removed at exit.
set -Eeuo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${FLOODBENCH_BUILD:-$root/build}
PATH=$build:$PATH
work=$(mktemp -d)
cd "$work"

# Bash drops the status of a $(...) or a <(...) in an argument, so two commands that both crash
# would give equal output. Such failures are noted here, and fail the test. A reader that left early
# (SIGPIPE) and a grep without a match are no failures. Write `|| true` after any other that is meant.
note_lost_failure() {
    local command=$1 statuses=("${@:2}")
    [[ $BASHPID != "$$" ]] || return 0
    [[ $command != grep\ * || ${statuses[-1]} != 1 ]] || statuses[-1]=0
    [[ " ${statuses[*]}" =~ ^(\ 0|\ 141)+$ ]] ||
        echo "'$command' ended with ${statuses[*]}" >>"$work/.lost-failures"
}
trap 'note_lost_failure "$BASH_COMMAND" "${PIPESTATUS[@]}"' ERR

finish_test() {
    local status=$?
    if [[ -f $work/.lost-failures ]]; then
        sed 's/^/FAIL: /' "$work/.lost-failures" >&2
        status=1
    fi
    rm -rf "$work"
    exit "$status"
}
trap finish_test EXIT

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

skip() {
    echo "SKIP: $*"
    exit 77
}

need_data() {
    [[ -d ${FLOODBENCH_DATA:-} ]] || skip "FLOODBENCH_DATA names no folder"
}

# expect_status STATUS COMMAND...: leaves the command's output in the files out and err.
expect_status() {
    local expected=$1 status=0
    shift
    "$@" >"$work/out" 2>"$work/err" || status=$?
    [[ $status == "$expected" ]] ||
        fail "'$*' exited with $status, expected $expected: $(tail -n 20 "$work/out" "$work/err")"
}

# expect_text FILE TEXT: the file holds that text somewhere.
expect_text() {
    grep -qF -- "$2" "$1" || fail "no '$2' in $1: $(head -n 40 "$1")"
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
    [[ $1 == "$2" ]] || fail "got '$1', expected '$2'"
}
