#!/usr/bin/env bash
# Runs the `sh` blocks of a page of the manual, in order, in one empty folder. A `c` block that
# opens with "/* NAME.c:" is saved there first. Arguments: the page, and the build's C flags.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

page=$1
mkdir blocks folder
awk '
    /^ *```/ && inside { inside = 0; file = ""; next }
    /^ *```/ { inside = 1; opening = $1; first = NR + 1; next }
    NR == first && opening == "```sh" { file = sprintf("blocks/%04d", NR) }
    NR == first && opening == "```c" && /^\/\* [a-z_]+\.c:/ {
        file = "folder/" substr($2, 1, length($2) - 1)
    }
    file { print > file }
    END { exit inside }
' "$page" || fail "$page ends inside a fenced block"

if grep -rq pkg-config blocks; then
    # Programs built with a plain cc can't load a library that wants a sanitizer's runtime.
    if [[ ${2:-} == *-fsanitize* ]] && grep -rq -- --libs blocks; then
        skip "the examples link the library, which is built with a sanitizer"
    fi
    expect_status 0 cmake --install "$build/solvers" --prefix "$work/installed"
    libraries=$(dirname "$(find "$work/installed" -name libfloodbench.a)")
    export PKG_CONFIG_PATH=$libraries/pkgconfig LD_LIBRARY_PATH=$libraries
fi

if grep -rq docs/examples/ blocks; then
    mkdir folder/docs
    cp -R "$root/docs/examples" folder/docs
fi
if grep -rq pdflatex blocks; then
    command -v pdflatex >/dev/null || skip "pdflatex is not installed"
    [[ -f $build/libexec/floodbench/pdf.so ]] || skip "the build writes no PDF figures"
fi
if grep -rq -- --counters blocks; then
    floodbench bench --counters --variant none 2>err || true
    ! grep -q "nothing can be counted" err || skip "$(cat err)"
fi

for block in blocks/*; do
    [[ -f $block ]] || fail "no example was found in $page"
    echo "== $page:$((10#${block#*/}))"
    (cd folder && bash -e "../$block" </dev/null) || fail "that block failed: $(cat "$block")"
done
