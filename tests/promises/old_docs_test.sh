#!/usr/bin/env bash
# Runs the examples of one page of an earlier release's manual, which version_1/ keeps as they were.
# A block with a file's name is saved as that file. An `sh` block is run, and an `output` block is
# what the one before it must print. Arguments: the page, and the build's C flags.
page=$(realpath "$1")
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

mkdir -p blocks folder/docs
cp -R "${page%/*}/examples" folder/docs
awk '
    /^```$/ { file = ""; next }
    /^```/ { file = $2 ? "folder/" $2 : sprintf("blocks/%04d.%s", NR, substr($1, 4)); next }
    file { print > file }
' "$page"

if grep -q pkg-config "$page"; then
    if [[ ${2:-} == *-fsanitize* ]] && grep -q -- --libs "$page"; then
        skip "a plain cc can't link a library that is built with a sanitizer"
    fi
    expect_status 0 cmake --install "$build/solvers" --prefix "$work/installed"
    libraries=$(dirname "$(find "$work/installed" -name libfloodbench.a)")
    export PKG_CONFIG_PATH=$libraries/pkgconfig LD_LIBRARY_PATH=$libraries
    export CMAKE_PREFIX_PATH=$work/installed
fi

cd folder
for block in ../blocks/*; do
    if [[ $block == *.output ]]; then
        diff "$block" "$work/out" || fail "$page: the output at line ${block##*/} has changed"
        continue
    fi
    if grep -q -- --counters "$block"; then
        floodbench bench --counters --variant none 2>"$work/err" || true
        ! grep -q "nothing can be counted" "$work/err" || skip "the rest needs counters"
    fi
    expect_status 0 bash -ex "$block" </dev/null
done
