#!/usr/bin/env bash
# --help, docs/command-line.md, the man page and completion all name the options that exist.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/commands.sh
source "$root/tests/support/commands.sh"
# shellcheck source=scripts/package/completion.bash
source "$root/scripts/package/completion.bash"

page=$root/docs/command-line.md

# completions WORD...: what Tab offers for the last word, on one line.
completions() {
    COMP_WORDS=(floodbench "$@") COMP_CWORD=$#
    _floodbench
    echo "${COMPREPLY[*]}"
}

expect_options() {
    options_in | diff known - || fail "$1 differs from the options that $command takes"
}

expect_equal "$(sed -n 's/^### //p' "$page")" "$(commands)"
sed '/^\.S[SH]$/{N; s/\n/ /}; s/\\-/-/g' "$build/bench/package/floodbench.1" >man-page
expect_text man-page "$(floodbench --version)"
"$root/scripts/update-manual" "$build/floodbench" | diff -u "$page" - ||
    fail "the manual is stale: run scripts/update-manual"

for command in $(commands); do
    options_of "$command" >known
    floodbench "$command" --help >usage
    sed '/^  --/!d' usage | cut -d ' ' -f 3 | expect_options --help
    sed '1d; /.\{81\}/!d' usage | diff /dev/null - || fail "the help of $command is too wide"
    awk -v title=".SS $command" '/^\.S[SH]/ { inside = $0 == title } inside' man-page |
        sed -nE '/^As above/p; s/.*B\]?(--[a-z-]+).*/\1/p' | expect_options "the man page"
    completions "$command" -- | expect_options completion
done

if command -v groff >/dev/null; then
    expect_status 0 groff -man -ww -Tascii -P-cbou "$build/bench/package/floodbench.1"
    expect_equal "$(<err)" ""
    expect_text out "--connectivity 4|8"
    ! grep -F -e '`' -e '](' out || fail "Markdown is left in the man page"
fi

expect_equal "$(completions s)" "show solve stress"
expect_equal "$(completions list p)" "patterns problems"
expect_equal "$(completions list patterns sw)" swans
expect_equal "$(completions solve --threads 2 wa)" "walls ward"
expect_equal "$(completions bench --quick l)" label
expect_equal "$(completions bench --variant bfs,un)" bfs,unionfind
expect_equal "$(completions solve walls --variant = na)" naive
expect_equal "$(completions solve label --connectivity =)" "18 26 4 6 8"
expect_equal "$(completions bench --isa portable,av)" "portable,avx2 portable,avx512"
expect_equal "$(completions gen walls --pattern spir)" spiral
# Nothing here, so that bash offers file names.
expect_equal "$(completions solve walls '')$(completions report '')" ""
expect_equal "$(completions bench --out '')$(completions stress walls -- --s)" ""
expect_equal "$(completions stress walls --input '')" ""
