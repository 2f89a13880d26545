#!/usr/bin/env bash
# Scaling, crossed sweeps, seeds, precision, a variant's own counters, and volumes.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/common.sh"

run=(floodbench bench label --rounds 2 --time-limit 60 --kernels-only --out results)
# swept COLUMNS OPTION...
swept() {
    expect_status 0 "${run[@]}" "${@:2}"
    named results/sweeps.csv "$1"
}

expect_equal "$(swept rows,threads,position --sweep weak=1,2,3 --size 9x8 --variant auto)" \
    "9,1,1 18,2,2 27,3,3"
[[ $(named results/sweeps.csv copy_ns) =~ ^[0-9]+\ [0-9]+\ [0-9]+$ ]] || fail "a copy is missing"
expect_equal "$(swept sweep,layers --sweep weak --sweep threads --threads 2 --size 3x4x5 --variant auto)" \
    "threads,3 threads,3 weak,3 weak,6"
first_cpu=$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')
expect_status 0 taskset -c "$first_cpu" "${run[@]}" --sweep weak=1,2 --size 9x8 --variant auto
expect_text err "2 threads will share 1 core"
expect_text results/run.json "\"affinity\": \"$first_cpu\""

# A grid this small is not split, whatever is granted.
expect_equal "$(swept threads,most_threads --sweep threads=1,2 --size 9x8 --variant auto --placement spread)" \
    "1,1 2,1"
expect_text results/run.json '"placement": "spread"'

# The plug-in counts what it is given, and reports its threads.
counting=(--variant counting --plugin "$1" --size 9x8)
expect_equal "$(swept word,position,cross_position,counters "${counting[@]}" --threads 1 \
    --sweep unit=ten,one --sweep amount=2,3)" \
    "ten,1,2,total=20 one,2,2,total=2 ten,1,3,total=30 one,2,3,total=3"
expect_equal "$(swept threads,fewest_threads,most_threads,counters "${counting[@]}" --sweep amount=4 \
    --sweep threads=1,3)" "1,1,1,total=4 2,2,2,total=4 3,3,3,total=4"
expect_equal "$(swept series,parameter,cross_parameter "${counting[@]}" --threads 1 --sweep amount=4 \
    --sweep density=0.5 --sweep unit=one)" "noise unit=one,amount,density"
# A word that is added later gets a place of its own.
expect_status 0 "${run[@]}" "${counting[@]}" --threads 1 --sweep unit=ten
expect_equal "$(swept word,position "${counting[@]}" --threads 1 --sweep unit=one,ten --resume)" "ten,1 one,2"

expect_equal "$(swept variant,word --variant lockfree,bfs --threads 1 --size 9x8 --sweep find=halve,split)" \
    "bfs,halve lockfree,halve bfs,split lockfree,split"
mkdir set
floodbench gen label --pattern maze --size 9x9 >set/a.txt
floodbench gen label --pattern open --size 9x9 >set/b.txt
expect_equal "$(swept data_set,input,position --variant hooking --threads 1 --input set --sweep rounds=1,2)" \
    "set,a.txt,1 set,a.txt,2 set,b.txt,1 set,b.txt,2"

expect_status 0 "${run[@]}" --variant bfs --pattern noise --size 9x8 --input set/a.txt --seed 4,5,4
expect_equal "$(named results/summary.csv input,seed)" "noise,4 noise,5 a.txt,"
expect_equal "$(named results/summary.csv input_hash | xargs -n 1 | sort -u | wc -l)" 3

# No interval is this narrow, and any is narrower than 100% each way.
precise=("${run[@]}" --variant bfs --pattern noise --size 90x80)
expect_status 0 "${precise[@]}" --precision 100
expect_equal "$(named results/summary.csv samples)" 2
expect_status 0 "${precise[@]}" --precision 0.01 --budget 1
expect_text err "1 of 1 cases did not reach a precision of 0.01%"
count=$(named results/summary.csv samples)
((count > 2)) || fail "no round was added"
expect_status 0 "${precise[@]}" --precision 0.01 --budget 1 --resume
expect_equal "$(named results/summary.csv samples)" "$count"

# Volumes, from patterns and from files, as kernels with statistics and as processes.
floodbench gen label --pattern noise --size 4x5x6 >volume.txt
expect_status 0 "${run[@]}" --variant bfs,auto --threads 1 --pattern lattice --size 3x5x6 \
    --input volume.txt --connectivity 6,26 --stats
expect_equal "$(named results/summary.csv layers,connectivity,status | xargs -n 1 | uniq | xargs)" \
    "3,6,ok 4,6,ok 3,26,ok 4,26,ok"
expect_status 0 "${run[@]}" --variant bfs --threads 1 --input volume.txt --plugin "$1"
expect_equal "$(fields results/summary.csv 5,7)" "bfs,ok counting,unsupported"
expect_status 0 floodbench bench --input volume.txt --connectivity 18 --variant auto --threads 1 \
    --rounds 2 --time-limit 60 --out results
expect_equal "$(named results/processes.csv connectivity,status)" "18,ok"
expect_status 0 floodbench compare floodbench floodbench label --input volume.txt --variant auto \
    --threads 1 --connectivity 26 --kernels-only --tolerance 10000
expect_text out "1 of 1 case judged"

refused() {
    expect_status 2 floodbench bench "${@:2}" --out refused
    expect_text err "$1"
}
refused "only one of them can change the size" --sweep size --sweep aspect
refused "only one of them can change grain" --sweep grain=1 --sweep grain=2
refused "refuses find=fast" label --sweep find=fast
refused "can't share a series" label --sweep size=8x8,4x4x4
refused "only label takes volumes" walls --size 4x4x4
refused "lattice" label --pattern lattice --size 4x4
refused "close or spread" --placement far
refused "only for --precision" --budget 3
expect_no_scratch
