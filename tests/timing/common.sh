# shellcheck shell=bash
# Shared by the tests of bench, race and compare.
# shellcheck source=tests/support/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/harness.sh"

command -v hyperfine >/dev/null || skip "hyperfine is not installed"
mkdir "scratch's folder"
export TMPDIR="$work/scratch's folder"

# fields FILE LIST: those fields of a CSV file without quoted commas, with spaces between the rows.
fields() {
    tail -n +2 "$1" | cut -d, -f"$2" | paste -sd ' '
}

# reject_text FILE TEXT: the file, or all in the folder, lacks that text.
reject_text() {
    ! grep -rqF -- "$2" "$1" || fail "found '$2' in $1: $(grep -rF -- "$2" "$1" | head -n 3)"
}

expect_no_scratch() {
    expect_equal "$(ls -A "$TMPDIR")" ""
}

# ranked: the names that have a rank in the tables of the file out, with spaces between them.
ranked() {
    sed -nE 's/^  ([^ ]+( [^ ]+)*)  +[0-9]+( \(tied\))?  +[0-9.]+ [mun]?s \(.*/\1/p' out | sort -u | paste -sd ' '
}

# named FILE NAME,..: the same as `fields`, by the columns' names and in that order.
named() {
    awk -F, -v names="$2" '
        NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; count = split(names, wanted); next }
        { for (i = 1; i <= count; i++) printf "%s%s", (i > 1 ? "," : NR > 2 ? " " : ""), $column[wanted[i]] }
    ' "$1"
}

# sample_counts FOLDER: a line for each case, with its contenders and a dot for each of their samples.
sample_counts() {
    sed -E 's/,"(peak_memory|fewest_threads|most_threads|sitting)":[0-9]+//g; s/,$//
        :again; s/("samples_ns":\[\.*),?[0-9]+/\1./; t again' "$1/samples.json"
}
