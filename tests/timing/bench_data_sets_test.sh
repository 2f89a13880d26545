#!/usr/bin/env bash
# Real data sets: bench finds every file of sets.tsv, which also holds OpenCV's region counts.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/common.sh"

need_data
[[ -f $FLOODBENCH_DATA/sets.tsv ]] || skip "FLOODBENCH_DATA has no sets.tsv"
expect_status 0 floodbench bench --input "$FLOODBENCH_DATA/sets" --variant auto --threads 1 \
    --kernels-only --rounds 2 --time-limit 60 --out results
tail -n +2 results/summary.csv | awk -F, '{ print $22 "/" $2, $3, $4, $7, $12 }' | sort >found
tail -n +2 "$FLOODBENCH_DATA/sets.tsv" | awk '{ print $1, $2, $3, "ok binary" }' | sort >listed
diff listed found || fail "bench's files are not those of sets.tsv"
for name in $(cut -d/ -f1 listed | uniq); do
    grep -qE "^  $name +$(grep -c "^$name/" listed) " out || fail "no row for $name: $(cat out)"
done

regions() {
    floodbench solve label "$FLOODBENCH_DATA/sets/$1" --connectivity "$2" | sed -n 1p
}
while read -r name _ _ count_4 count_8 _; do
    expect_equal "$name $(regions "$name" 4) $(regions "$name" 8)" "$name $count_4 $count_8"
done < <(tail -n +2 "$FLOODBENCH_DATA/sets.tsv")
