#!/usr/bin/env bash
# What scripts/run installs and runs, on mock machines: PATH holds only stand-ins that log calls.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

checkout="$work/a checkout"
mkdir -p "$checkout/build" "data set/grids"
cp -R "$root/scripts" "$checkout"
touch "data set/grids/a map.map"

# mock PATH [CODE]
mock() {
    printf '#!/bin/sh\necho "%s $*" >>"%s/calls"\n%s\n' "${1##*/}" "$work" "${2:-}" >"$1"
    chmod +x "$1"
}

# new_machine USER-ID COMMAND...
new_machine() {
    local tool
    rm -rf bin
    mkdir bin
    : >calls
    for tool in bash dirname env getconf mkdir mv realpath rm uname; do
        ln -s "$(command -v "$tool")" bin
    done
    mock bin/id "echo $1"
    for tool in "${@:2}"; do
        mock "bin/$tool"
    done
    mock "$checkout/build/floodbench"
}

# run STATUS [ARGUMENT]
run() {
    expect_status "$1" env -i PATH="$work/bin" FLOODBENCH_DATA="${data:-}" \
        bash "$checkout/scripts/run" "${@:2}"
}

expect_no_call() {
    ! grep -F -- "$1" calls || fail "that call was not expected"
}

new_machine 0 apt-get cmake hyperfine
run 0
expect_text err "installing gcc g++ libc6-dev make pkg-config libglib2.0-dev"
grep -q '^apt-get install .*libjansson-dev' calls || fail "nothing was installed"
expect_text calls "floodbench bench --quick --out build/quick-results"
expect_no_call opencv
expect_no_call hyperfine

new_machine 1000 apt-get sudo cmake
run 0
expect_text calls "sudo env DEBIAN_FRONTEND=noninteractive apt-get install"

new_machine 1000 apt-get cmake
run 3
expect_text err "apt-get install gcc"
expect_no_call apt-get

new_machine 0 cmake
mock bin/apt-get "exit 100"
run 3
expect_text err "could not install"
expect_no_call cmake

# Elsewhere than Debian: a list, and a build only if there is something to build with.
new_machine 0
run 3
expect_text err "equivalents of: gcc"
new_machine 0 cmake cc
run 0
expect_text err libbenchmark-dev

new_machine 1000 apt-get sudo cmake
mock bin/dpkg-query "echo installed"
data="data set" run 0 --full
expect_no_call apt-get
expect_text calls "bench --full --input $(realpath "data set")/grids/a map.map --out results"
expect_text calls "floodbench report results --readme README.md"

mock bin/dpkg-query "echo not-installed"
run 0 --full
expect_text err "libopencv-imgproc-dev"

new_machine 0 apt-get
mock bin/cmake "echo a compiler error; exit 1"
run 3
expect_text err "a compiler error"
expect_no_call "floodbench bench"

run 2 --fast
expect_text err Usage
