#!/usr/bin/env bash
# What scripts/run shows and keeps, in a checkout where nothing is installed and each run is tiny.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

for tool in hyperfine python3; do
    command -v $tool >/dev/null || skip "$tool is not installed"
done

mkdir scripts build
cp "$root/scripts/run" scripts
cat >scripts/setup.sh <<'EOF'
set -eo pipefail
build=build
install_packages() { :; }
build_floodbench() { :; }
EOF
cat >build/floodbench <<'EOF'
#!/usr/bin/env bash
[[ $1 == bench ]] || exec floodbench "$@"
exec floodbench bench --quick --size 9x9 --pattern maze --variant bfs,auto --rounds 2 "${@:3}"
EOF
chmod +x build/floodbench
printf '<!-- headline -->\n<!-- /headline -->\n' >README.md

FLOODBENCH_DATA='' expect_status 0 scripts/run
(($(wc -l <out) <= 24)) || fail "more than a screen: $(cat out)"
for problem in ward walls swans label; do
    grep -Eq "^  $problem 9x9[a-z4, -]* (auto|bfs).* [nmu]?s " out || fail "no winner of $problem"
done
for words in "mean of first calls" "same I/O" build/quick-tables.txt "report build/quick-results"; do
    expect_text out "$words"
done
expect_text build/quick-tables.txt geomean

# These are the keys that github-action-benchmark reads.
python3 - <<'EOF'
import json
records = json.load(open("build/quick-results/kernels.json"))["benchmarks"]
assert records
for record in records:
    assert "/9x9/" in record["name"] and record["time_unit"] == "ns", record
    assert min(record[key] for key in ("real_time", "iterations", "threads")) > 0, record
    assert record["cpu_time"] >= 0, record
EOF

cp -R build/quick-results results
FLOODBENCH_DATA='' expect_status 0 scripts/run --full
expect_equal "$(find results -mindepth 1 -maxdepth 1 -printf '%f\n' | LC_ALL=C sort | xargs)" \
    "README.md charts files.txt pages run.json samples.json tables"
expect_text README.md "| problem | auto | vs bfs |"
for name in kernels.json summary.csv report.html inputs.csv .previous/run.json; do
    [[ -s build/full-results/$name ]] || fail "$name is lost"
done
