#!/usr/bin/env bash
# bench when things go wrong around it: earlier results and other people's files survive.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/common.sh"

tiny=(floodbench bench walls --variant bfs --size 5x6 --rounds 2 --time-limit 60)
fingerprint() {
    (cd "$1" && find . -type f ! -path './in*/*' ! -name .floodbench-lock ! -name 'journal.*' -exec cksum {} + | sort)
}

# A new run displaces floodbench's own files, and only those.
expect_status 0 "${tiny[@]}" --pattern maze --out kept
mkdir kept/charts outside
echo mine | tee kept/notes.txt outside/file >kept/charts/mine.svg
echo stale | tee kept/README.md >kept/charts/old.svg
ln -s ../outside kept/link
printf '%s\n' README.md charts/old.svg ../outside/file "$work/outside/file" link/file >>kept/files.txt
expect_status 0 "${tiny[@]}" --pattern open --out kept
expect_equal "$(cat kept/notes.txt kept/charts/* outside/file | paste -sd ' ')" "mine mine mine"
[[ ! -e kept/README.md ]] || fail "a stale report survived"
expect_equal "$(fields kept/summary.csv 2) $(fields kept/.previous/summary.csv 2)" "open maze"
expect_text kept/.previous/README.md stale
before=$(fingerprint kept)

# A listed file that the user has changed or replaced is the user's: it stays, or the run is refused.
expect_status 0 "${tiny[@]}" --pattern open --kernels-only --out edited
echo remark >>edited/summary.csv
expect_status 2 "${tiny[@]}" --pattern open --kernels-only --out edited
expect_text err "edited/summary.csv is in the way"
echo mine >new.csv
mv new.csv edited/summary.csv
expect_status 2 "${tiny[@]}" --pattern open --kernels-only --out edited
expect_equal "$(<edited/summary.csv)" mine
rm edited/summary.csv
expect_status 0 "${tiny[@]}" --pattern open --kernels-only --out edited

# A folder without marks, as version 1 or a copy leaves it, is taken at its list's word.
cp -R edited copied
expect_status 0 "${tiny[@]}" --pattern maze --kernels-only --out copied
expect_equal "$(fields copied/.previous/summary.csv 2)" open

mkdir foreign
echo mine >foreign/summary.csv
expect_status 2 "${tiny[@]}" --out foreign
expect_text err "foreign/summary.csv is in the way"
expect_equal "$(ls -A foreign) $(cat foreign/summary.csv)" "summary.csv mine"

# So is a file in the place of the run before, which is found before any measuring.
cp -R kept crowded
echo mine >crowded/.previous/report.html
echo report.html | tee crowded/report.html >>crowded/files.txt
expect_status 2 "${tiny[@]}" --pattern open --out crowded
expect_text err ".previous/report.html is in the way"
[[ ! -s out ]] || fail "it measured before it refused"

# A run that had to leave out a case goes beside the finished one.
expect_status 2 floodbench bench swans --variant bfs --pattern open --size 1x1,5x6 --rounds 2 \
    --kernels-only --time-limit 60 --out kept
expect_equal "$(fields kept/incomplete/summary.csv 1,7)" "swans,ok"
expect_equal "$(fingerprint kept)" "$before"

expect_status 3 "${tiny[@]}" --out kept/notes.txt/below
expect_text err kept/notes.txt
expect_status 3 "${tiny[@]}" --out /proc/self
expect_text err "cannot write in /proc/self"

# A limit on file size stands in for a full disk: first for the journal, then for a case.
limited() (
    ulimit -f "$1"
    "${@:2}" | wc -l
)
padding=(--seed "$(printf '%01100d' 1)") # a long command, for run.json
expect_status 3 limited 1 "${tiny[@]}" --pattern open --kernels-only --warm --out kept "${padding[@]}"
expect_text err "cannot write kept/"
expect_status 3 limited 4 floodbench bench walls --variant bfs --pattern open --size 100x100 --out kept
expect_text err "cannot write $TMPDIR"
expect_equal "$(fingerprint kept)" "$before"

unprinted() {
    "$@" >/dev/full
}
expect_status 3 unprinted "${tiny[@]}" --pattern open --out unprinted
expect_text unprinted/summary.csv ,ok,

mkdir empty old
PATH=$build:$work/empty "${tiny[@]}" --pattern open --out kept 2>err && fail "ran without hyperfine"
expect_text err "hyperfine is not on PATH"
PATH=$build:$work/empty "${tiny[@]}" --pattern open --kernels-only --out kernels >out
printf '#!/bin/sh\necho hyperfine 1.11.0\n' >old/hyperfine
chmod +x old/hyperfine
PATH=$work/old:$PATH expect_status 3 "${tiny[@]}" --pattern open --out kept
expect_text err "1.12 or later"
expect_no_scratch

# stop SIGNAL FOLDER: the signal comes while a plug-in hangs, after bfs has given a sample.
# Until then the folder is closed to other commands.
stop() {
    cp "$build/tests/plugins/hang.so" "$work/hang.so"
    "${tiny[@]}" --pattern comb,open --time-limit 500 --plugin hang.so --out "$2" >out 2>err &
    local bench=$! pattern="floodbench-worker .* plugin=.*/${work##*/}/hang.so"
    until pgrep -f "$pattern" >/dev/null; do
        kill -0 "$bench" || fail "bench ended early: $(cat err)"
        sleep 0.05
    done
    local second=0
    "${tiny[@]}" --pattern open --out "$2" >second.out 2>second.err || second=$?
    kill "-$1" "$bench"
    expect_equal "$second $(<second.out)" "2 "
    expect_text second.err "another floodbench is writing to $2"
    status=0
    wait "$bench" 2>/dev/null || status=$?
    for _ in {1..600}; do
        pgrep -f "$pattern" >/dev/null || return 0
        sleep 0.05
    done
    fail "a worker outlived bench"
}
stop TERM fresh
expect_equal "$status $(fields fresh/summary.csv 2,5,7)" "143 comb,bfs,ok"
expect_text fresh/run.json '"interrupted": true'
stop TERM kept
expect_equal "$(fields kept/interrupted/summary.csv 2,5,7)" "comb,bfs,ok"
expect_no_scratch
stop KILL kept
expect_equal "$(fingerprint kept)" "$before"

# A killed run holds no lock.
expect_status 0 "${tiny[@]}" --pattern open --kernels-only --out kept
[[ ! -e kept/.floodbench-lock ]] || fail "the lock was left behind"
