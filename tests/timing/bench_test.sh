#!/usr/bin/env bash
# bench: what it measures, prints and records.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/common.sh"

small=(--size 12x17 --rounds 2 --time-limit 60)

expect_status 0 floodbench bench walls --pattern maze --variant bfs,rowsweep --threads 1,3 \
    "${small[@]}" --verbose --out "$work/first"
expect_text out "walls 12x17: 1 pattern"
expect_text out "walls 12x17, whole process"
expect_text out floor
expect_equal "$(head -n 1 first/summary.csv | cut -d, -f1-10)" \
    problem,input,rows,cols,variant,threads,status,median_ns,low_ns,high_ns
expect_equal "$(fields first/summary.csv 1-7)" \
    "walls,maze,12,17,bfs,1,ok walls,maze,12,17,rowsweep,1,ok walls,maze,12,17,rowsweep,3,ok"
expect_equal "$(fields first/processes.csv 5-7)" "bfs,1,ok rowsweep,1,ok rowsweep,3,ok contest,1,ok"
awk -F, 'FNR > 1 && !($9 > 0 && $9 <= $8 && $8 <= $10 && $14 == 2) { exit 1 }' \
    first/summary.csv first/processes.csv || fail "a median lies outside its interval"
reject_text first "$work"
reject_text first "$build"
reject_text first host_name
expect_no_scratch

# The second round runs backwards. An input's hash never changes.
expect_equal "$(grep -o '17/[a-z]*/[0-9]' first/kernels.json | cut -d/ -f2,3 | paste -sd ' ')" \
    "bfs/1 rowsweep/1 rowsweep/3 floor/1 floor/3 floor/3 floor/1 rowsweep/3 rowsweep/1 bfs/1"
expect_equal "$(fields first/summary.csv 20 | cut -d ' ' -f1)" d5bd2d3a07032238

# Every variant and peer passes the check on every problem, whatever Google Benchmark is told.
BENCHMARK_FILTER=nothing BENCHMARK_LIST_TESTS=true expect_status 0 floodbench bench \
    --pattern noise --threads 2 "${small[@]}" --kernels-only
variants=$(floodbench list variants | wc -l)
expect_equal "$(grep -c ',ok,' floodbench-results/summary.csv)" $((4 * variants))

expect_status 0 floodbench bench label --pattern noise:density=0.4,grain=2,letters --variant bfs \
    --connectivity 4,8 "${small[@]}" --out label
expect_equal "$(grep -c '^label 12x17, [48]-connected\(, many-valued\)\?: 1 pattern' out)" 4
expect_text label/summary.csv 'label,"noise:density=0.4,grain=2",12,17,bfs,1,ok'
expect_equal "$(grep -c ',ok,' label/processes.csv)" 4

# Files: a problem's own text, or an image for any problem. Their names stay text.
mkdir other
floodbench gen swans --size 9x8 >'=SUM(1) "x".txt'
printf 'P1\n3 2\n0 1 0\n0 1 0\n' | tee other/tiny.pbm >tiny.pbm
cp tiny.pbm $'odd\xff\e[2J.pbm'
expect_status 0 floodbench bench swans --variant bfs --rounds 2 --time-limit 60 --out files \
    --input '=SUM(1) "x".txt' --input tiny.pbm --input other/tiny.pbm --input odd* --verbose
expect_equal "$(fields files/summary.csv 2-4,7)" \
    "\"'=SUM(1) \"\"x\"\".txt\",9,8,ok tiny.pbm,2,3,ok other/tiny.pbm,2,3,ok "$'odd?\e[2J.pbm,2,3,ok'
reject_text out $'\e'
expect_equal "$(grep -c '"from_file":true.*"reading":"[^"]' files/samples.json)" 4

expect_status 0 floodbench bench swans --pattern solid --size 1500x1500 --variant naive \
    --time-limit 0.01 --out slow
expect_equal "$(fields slow/summary.csv 5-10)" "naive,1,timeout,,,"
expect_text out "timeout on 1"

refused() {
    expect_status 2 floodbench bench "${@:2}" --out refused
    expect_text err "$1"
    [[ ! -e refused/run.json ]] || fail "a refused run left results"
}
refused "the variants are naive, bfs" --variant quick
refused "serpentine" --pattern nothing
refused density --pattern noise:density=7
refused "only for label" walls --connectivity 8
refused "absent.png" --input absent.png
refused "one of --quick and --full" --quick --full
refused "extra argument" walls swans
refused "leaving out swans open 1x1" swans --pattern open --size 1x1
