#!/usr/bin/env bash
# commands_test.sh PLUGIN: what each command's solvers see when the environment is set against them.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/../timing/common.sh"

plugin=$1
unset "${!OMP_@}" "${!GOMP_@}" "${!KMP_@}"
cpus=$(nproc)
first_cpu=$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')
export WITNESS=$work/seen
hostile=(env OMP_PROC_BIND=true OMP_PLACES=cores "GOMP_CPU_AFFINITY=$first_cpu" KMP_AFFINITY=compact
    OMP_NUM_THREADS=$((cpus + 6)) OMP_DYNAMIC=true OMP_MAX_ACTIVE_LEVELS=0 GOMP_SPINCOUNT=0
    BENCHMARK_FORMAT=xml BENCHMARK_DRY_RUN=true BENCHMARK_FILTER=nothing)
small=(--pattern open --size 9x9 --rounds 2 --time-limit 60)
kernels=(label --variant bfs --plugin "$plugin" --kernels-only "${small[@]}")

# expect_seen LINE: that is all that the solvers have written since the last look.
expect_seen() {
    expect_equal "$(sort -u seen)" "$1"
    rm seen
}
recorded_cores() {
    sed -n 's/.*"cores": *\([0-9]*\).*/\1/p' "$1/run.json"
}

expect_status 0 floodbench bench "${kernels[@]}" --threads 2 --out plain
reject_text err "running without"
cores=$(recorded_cores plain)
((cores >= 1 && cores <= cpus)) || fail "$cores cores were recorded on $cpus CPUs"
expect_seen "granted=2 team=2 cpus=$cpus"

expect_status 0 "${hostile[@]}" OMP_THREAD_LIMIT=1 floodbench bench "${kernels[@]}" --threads 2 \
    --out bent
expect_text err "running without"
expect_text err "BENCHMARK_FORMAT"
expect_equal "$(recorded_cores bent)" "$cores"
expect_seen "granted=2 team=2 cpus=$cpus"

# The variables may lower the default number of threads, but never raise it.
for variable in OMP_THREAD_LIMIT=1 OMP_NUM_THREADS=1,4; do
    expect_status 0 env $variable floodbench bench "${kernels[@]}" --out limited
    expect_equal "$(recorded_cores limited)" "$cores"
    expect_seen "granted=1 team=1 cpus=$cpus"
done
expect_status 0 "${hostile[@]}" taskset -c "$first_cpu" floodbench bench "${kernels[@]}" --out one
expect_equal "$(recorded_cores one)" 1
expect_seen "granted=1 team=1 cpus=1"

expect_status 0 taskset -c "$first_cpu" floodbench bench "${kernels[@]}" --threads 3 --out crowded
expect_text err "3 threads will share 1 core"
expect_seen "granted=3 team=3 cpus=1"

expect_status 0 "${hostile[@]}" floodbench compare floodbench floodbench "${kernels[@]}" \
    --threads 2 --tolerance 10000
expect_seen "granted=2 team=2 cpus=$cpus"

# compare keeps a pair of samples on one thread to one CPU, and then frees the next contender.
expect_status 0 floodbench compare floodbench floodbench "${kernels[@]}" --threads 1,2 \
    --tolerance 10000
expect_seen "$(printf 'granted=%s\n' "1 team=1 cpus="{1,"$cpus"} "2 team=2 cpus=$cpus" | sort -u)"

expect_status 0 "${hostile[@]}" floodbench stress label --plugin "$plugin" --variant witness \
    --threads 2 --cases 3
expect_seen "granted=2 team=2 cpus=$cpus OMP_WAIT_POLICY=passive"

cat >program <<'END'
#!/bin/sh
echo "cpus=$(nproc)" $(env | grep -E '^(G?OMP|KMP|BENCHMARK)_') >>"$WITNESS"
exec floodbench solve walls
END
chmod +x program
expect_status 0 "${hostile[@]}" floodbench race walls ./program "${small[@]}"
expect_seen "cpus=$cpus"
expect_status 0 "${hostile[@]}" floodbench stress walls --cases 3 --size 9x9 --time-limit 60 -- ./program
expect_seen "cpus=$cpus"
expect_status 0 "${hostile[@]}" floodbench hunt walls --size 9x9 --seconds 0.3 --time-limit 60 \
    -- ./program
expect_seen "cpus=$cpus"
