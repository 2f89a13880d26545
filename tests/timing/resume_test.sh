#!/usr/bin/env bash
# bench --resume: after kills and signals, with more to take, and where it must refuse.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/common.sh"

run=(floodbench bench label --pattern 'maze,blobs,open,noise' --size '20x30,30x20' --threads '1,2'
    --variant 'bfs,auto' --rounds 4 --kernels-only --time-limit 60)
expect_status 0 "${run[@]}" --out unbroken

lines_in() {
    if [[ -f $1 ]]; then wc -l <"$1"; else echo 0; fi
}

# stop_after SIGNAL FOLDER LINES: resumes, and stops it once its journal has grown by that much. The
# journal is written anew as a sitting starts, which gives it another inode.
stop_after() {
    local journal=$2/journal.jsonl before start
    before=$(stat -c %i "$journal" 2>/dev/null || true)
    "${run[@]}" --resume --out "$2" >out 2>err &
    until [[ -f $journal && $(stat -c %i "$journal") != "$before" ]]; do
        kill -0 $! || fail "bench ended early: $(cat err)"
    done
    start=$(lines_in "$journal")
    while (($(lines_in "$journal") < start + $3)); do
        kill -0 $! || fail "bench ended early: $(cat err)"
    done
    kill "-$1" $!
    status=0
    wait $! 2>/dev/null || status=$?
}

RANDOM=7
for _ in {1..10}; do
    stop_after KILL killed $((RANDOM % 12))
    expect_equal "$status" 137
done
expect_status 2 floodbench report killed
expect_text err "with --resume"
printf '{"case":{"prob' >>killed/journal.jsonl # a line that was being written
expect_status 0 "${run[@]}" --resume --dry-run --out killed
left=$(sed -n 's/ samples are to be taken.*//p' out)
((left > 0 && left < 160)) || fail "$left of 160 samples are left"
expect_status 0 "${run[@]}" --resume --out killed
expect_equal "$(sample_counts killed)" "$(sample_counts unbroken)"
expect_equal "$(grep -c '"real_time"' killed/kernels.json)" 160
expect_equal "$(grep -c '"command"' killed/run.json)" 12
reject_text killed/samples.json anchor
[[ ! -e killed/journal.jsonl ]] || fail "a finished run has a journal"
rm -rf "${TMPDIR:?}"/*

stop_after USR1 warned 20
expect_equal "$status" $((128 + $(kill -l USR1)))
expect_text warned/run.json '"interrupted": true'
expect_text err "--resume"
first_time=$(grep -m 1 -o '"samples_ns":\[[0-9]*' warned/samples.json | head -n 1)
cp -a warned damaged
cp -a warned afresh
expect_status 0 "${run[@]}" --resume --out warned
expect_equal "$(sample_counts warned)" "$(sample_counts unbroken)"
expect_text warned/samples.json "$first_time,"
expect_text warned/run.json '"interrupted": false'
sed -i '3s/"rows":[0-9]*/"rows":0/' damaged/journal.jsonl
expect_status 2 "${run[@]}" --resume --out damaged
expect_text err 'journal.jsonl:3: the line is damaged: "rows"'

# Without --resume, the unfinished run is not lost.
small=(floodbench bench label --size 20x30 --threads 1 --kernels-only --time-limit 60)
expect_status 0 "${small[@]}" --pattern maze --variant bfs --rounds 2 --out afresh
expect_text afresh/journal.jsonl.previous "$first_time"

# Nothing is missing; then a variant, rounds and a case are.
grow=("${small[@]}" --resume --out grown)
expect_status 0 "${grow[@]}" --pattern maze --variant bfs,auto --rounds 2
cp grown/samples.json finished.json
expect_status 0 "${grow[@]}" --pattern maze --variant bfs,auto --rounds 2
cmp finished.json grown/samples.json
expect_status 0 "${grow[@]}" --pattern maze --variant unionfind --rounds 2
expect_equal "$(fields grown/summary.csv 5,14)" "bfs,2 auto,2 unionfind,2"
grep -qE '"anchor_ns":\[[0-9]+,[0-9]+\],"anchor":0,"sitting":2' grown/samples.json ||
    fail "the baseline was not timed again: $(cat grown/samples.json)"
expect_status 0 "${grow[@]}" --pattern maze,open --variant auto,unionfind --rounds 3
expect_equal "$(fields grown/summary.csv 2,14)" "maze,3 maze,3 maze,3 open,3 open,3 open,3"
grep -qE '"anchor_ns":\[[0-9]+,[0-9]+,[0-9]+\]' grown/samples.json || fail "no third anchor time"

# The speed-up is over the baseline's times in the same rounds, however slow the machine then was.
cp -R grown drifted
sed -i -E 's/"samples_ns":\[[0-9,]*\]([^}]*"anchor_ns"):\[[0-9,]*\]/"samples_ns":[9000000]\1:[27000000]/' \
    drifted/samples.json
expect_status 0 floodbench merge drifted --out rewritten
expect_equal "$(grep 'maze.*unionfind' rewritten/summary.csv | cut -d, -f8,15)" 9000000,3.0000

# refused MESSAGE EDIT OPTION...: on a copy of the run with that edit to run.json.
refused() {
    rm -rf other
    cp -R grown other
    sed -i "$2" other/run.json
    expect_status 2 "${small[@]}" --pattern maze --variant bfs --resume --out other "${@:3}"
    expect_text err "$1"
    cmp grown/samples.json other/samples.json
}
refused "another machine (CPU: Other" 's/"cpu": "/&Other /'
refused "another build (compiler" 's/"compiler": "/&x/'
refused "another build (the solvers' code differs" 's/"build_hash": ".*"/"build_hash": "1"/'
refused "another method (timed calls: first, against warm" '' --warm
refused "another method (--placement" '' --placement close
refused "it is no shard" '' --shard 1/2
cp -R "$root/tests/timing/format-2" old
expect_status 2 "${small[@]}" --resume --out old
expect_text err "older floodbench"

own=("${small[@]}" --variant auto --rounds 2 --resume --input grid.txt --out own)
floodbench gen label --pattern maze --size 9x9 >grid.txt
expect_status 0 "${own[@]}" --plugin "$build/tests/plugins/example.so"
expect_status 2 "${own[@]}" --plugin "$build/tests/plugins/example.so:reach=4"
expect_text err "needs another name"
expect_status 2 "${small[@]}" --variant unionfind --resume --input grid.txt --out own
expect_text err "name one of its variants too"
floodbench gen label --pattern open --size 9x9 >grid.txt
expect_status 2 "${own[@]}"
expect_text err "a file has changed"
expect_no_scratch
