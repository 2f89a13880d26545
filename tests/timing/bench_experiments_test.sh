#!/usr/bin/env bash
# bench's contenders and sweeps, as the user chooses them.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/common.sh"

example=$build/tests/plugins/example.so
run=(floodbench bench label --threads 1 --rounds 2 --time-limit 60 --out results)

# One file under two names, as kernels and as processes, with speed-ups over one of them.
expect_status 0 "${run[@]}" --pattern blobs --size 20x30 --variant bfs --baseline spans \
    --plugin "$example" --plugin "$example:name=spans,reach=64"
expect_equal "$(fields results/processes.csv 5,7)" "bfs,ok stack,ok spans,ok"
awk -F, 'NR > 1 && ($5 == "spans") != ($15 == 1 && $16 == 1) { exit 1 }' results/summary.csv ||
    fail "the speed-ups are not over the baseline: $(cat results/summary.csv)"
grep -q reach=64 results/*.json || fail "the parameters are not recorded"
grep -q example.so results/*.json || fail "the plug-in's file is not recorded"
reject_text results "$build"

best=$(sed -n 's/.*"isa": "\(.*\)".*/\1/p' results/run.json | head -n 1)
if [[ $best != portable ]]; then
    expect_status 0 "${run[@]}" --pattern maze --size 20x30 --variant bfs --kernels-only \
        --isa "$best,portable" --baseline auto:portable --phases \
        --plugin "$build/tests/timing/simd.so:quirk=telling"
    expect_equal "$(fields results/summary.csv 5)" \
        "bfs auto:$best auto:portable subtle:$best subtle:portable"
    expect_text results/run.json '"baseline": "auto:portable"'
    # The plug-in names a phase after the set that it is handed.
    expect_equal "$(grep -o "\"name\":\"\\($best\\|portable\\)\"" results/samples.json | xargs)" \
        "name:$best name:portable"
fi

# swept COLUMNS OPTION...: those columns of a run that holds nothing but the sweep.
swept() {
    expect_status 0 "${run[@]}" --variant bfs "${@:2}"
    expect_equal "$(fields results/summary.csv 1)" ""
    fields results/sweeps.csv "$1"
}
expect_equal "$(swept 2-4 --sweep density=0.25,0.75 --size 9x8)" \
    "noise:density=0.25,9,8 noise:density=0.75,9,8"
expect_equal "$(swept 2 --sweep scale=2,4 --size 9x8 --pattern maze,blobs)" "blobs:scale=2 blobs:scale=4"
expect_equal "$(swept 2-4 --sweep size --size 4x5,8x10 --pattern maze)" "maze,4,5 maze,8,10"
expect_equal "$(swept 3,4 --sweep aspect=1,2,6,7 --size 6x6 --pattern open)" "1,36 36,1 2,18 18,2 6,6"
expect_equal "$(swept 5,6 --sweep threads=1,3 --size 9x8 --variant auto)" "auto,1 auto,2 auto,3"

expect_status 0 taskset -c "$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')" "${run[@]}" \
    --sweep threads=1,2 --size 9x8 --variant auto
expect_text err "2 threads will share 1 core"

# A plug-in's parameter reaches its worker: this one is wrong at any value but 0.
expect_status 1 "${run[@]}" --variant bfs --stats --size 9x8 --sweep extra_area=0,1 \
    --plugin "$build/tests/timing/plain.so"
expect_equal "$(fields results/sweeps.csv 5,7)" "bfs,ok subtle,ok bfs,ok subtle,wrong"

expect_status 0 "${run[@]}" --pattern noise --size 20x30 --variant stack --plugin "$example" \
    --kernels-only --phases
expect_text results/samples.json '"clear"'
expect_text results/samples.json '"fill"'

refused() {
    expect_status 2 floodbench bench "${@:2}" --out refused
    expect_text err "$1"
}
refused "nothing was timed" label --sweep threads --variant bfs --size 9x8
refused "nothing was timed" walls --variant stack --plugin "$example" --pattern open --size 9x8
refused "size, density, grain, threads, weak, aspect" --sweep colour
refused "fits nothing" label --sweep density --pattern maze
refused "fits nothing" label --sweep reach=1,2
refused "refuses reach=0" label --sweep reach=1,0 --plugin "$example"
refused density label --sweep density=0.5,7
refused "--full" --sweep size --full
refused "unknown variant 'fast'" --baseline fast
refused "only for label" walls --stats
refused "only for label" walls --binary
refused "many-valued" label --binary --pattern letters
expect_no_scratch
