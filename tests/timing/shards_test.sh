#!/usr/bin/env bash
# bench --shard under GNU parallel, --dry-run, and merge.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/common.sh"
command -v parallel >/dev/null || skip "GNU parallel is not installed"
export PARALLEL_HOME=$work/parallel

run=(floodbench bench walls --pattern 'maze,blobs,open,noise' --size '20x30,30x20' --threads 1
    --variant 'bfs,auto' --rounds 3 --kernels-only --time-limit 60)
expect_status 0 "${run[@]}" --out unbroken
TMPDIR=$work expect_status 0 parallel --quote --jobs 3 "${run[@]}" --shard '{}/3' --resume \
    --out 'shard-{}' ::: 1 2 3
expect_equal "$(fields shard-2/summary.csv 2,3 | xargs -n 1 | uniq | xargs)" "blobs,20 maze,30 noise,30"
expect_text shard-2/run.json "--shard 2/3 "
expect_status 0 floodbench merge shard-3 shard-1 shard-2 --out merged
expect_equal "$(sample_counts merged)" "$(sample_counts unbroken)"
expect_equal "$(fields merged/summary.csv 8 | xargs -n 1 | sort)" \
    "$(for shard in shard-?; do fields "$shard/summary.csv" 8; done | xargs -n 1 | sort)"
expect_equal "$(grep -c '"real_time"' merged/kernels.json)" 72
expect_status 0 floodbench report merged

expect_status 0 "${run[@]}" --dry-run --shard 2/3 --out untouched
expect_text out "walls blobs 20x30"
expect_text out "27 samples are to be taken, on 3 of 3 cases"
[[ ! -e untouched ]] || fail "a dry run wrote"

# A missing shard is named, and a resumed run makes up for it.
expect_status 2 floodbench merge shard-1 shard-3 nowhere --out holed
expect_text err "missing shards: 2 of 3"
expect_text holed/run.json '"missing_shards": "2 of 3"'
expect_status 0 "${run[@]}" --resume --out holed
expect_equal "$(sample_counts holed | sort)" "$(sample_counts unbroken | sort)"
reject_text holed/run.json missing_shards

refused() {
    expect_status 2 floodbench merge "${@:2}" --out refused
    expect_text err "$1"
    [[ ! -e refused ]] || fail "a refused merge wrote"
}
cp -R shard-2 again
refused "shard-2 and again: a shard is there twice: 2 of 3" shard-? again
refused "both have maze" merged unbroken
expect_status 0 "${run[@]}" --shard 2/3 --seed 5 --out seeded
refused "not shards of one run" shard-1 seeded
expect_status 0 "${run[@]}" --shard 2/3 --warm --out warm
refused "different methods" shard-1 warm
sed -i 's/"compiler": "/&x/' again/run.json
refused "different builds" shard-1 again
expect_status 2 floodbench merge shard-? --out shard-1

# Another machine's times stay apart, also when a merged folder is merged again.
cp -R unbroken elsewhere
sed -i 's/"cpu": "/&Other /' elsewhere/run.json
expect_status 0 floodbench merge shard-3 shard-1 shard-2 elsewhere --out both
expect_status 0 floodbench merge both --out twice
cmp twice/samples.json merged/samples.json
cmp twice/machine-2/samples.json elsewhere/samples.json

# A series of sizes stays in one shard, and a shard may be dealt nothing.
sizes=(floodbench bench walls --sweep 'size=8,12,16' --variant bfs --rounds 2)
expect_status 0 "${sizes[@]}" --shard 1/2 --out all
expect_status 0 "${sizes[@]}" --shard 2/2 --out none
expect_status 0 floodbench merge none all --out sizes
expect_equal "$(fields sizes/sweeps.csv 3)" "8 12 16"
for shard in 0/2 3/2 2 1/x; do
    expect_status 2 "${sizes[@]}" --shard $shard
    expect_text err "--shard"
done
expect_no_scratch
