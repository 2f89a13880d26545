#!/usr/bin/env bash
# Every variant reproduces regions.tsv, and all of PngSuite loads, interlaced or not.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

need_data
mapfile -t variants < <(floodbench list variants label | cut -d ' ' -f 1)
((${#variants[@]} >= 2)) || fail "no variants are listed"

# Prints the number of regions and the largest area.
regions() {
    floodbench solve label "$@" |
        awk 'NR == 1 { count = $1 } NR > 1 && $1 > most { most = $1 } END { print count, most }'
}

while read -r name rows cols count_4 largest_4 count_8 largest_8 count_inverted; do
    file=$FLOODBENCH_DATA/$name
    reading=(--threshold 128)
    [[ $name != *.map ]] || reading=()
    floodbench gen label --from "$file" "${reading[@]}" >converted
    expect_equal "$name $(head -n 1 converted)" "$name $rows $cols"
    for variant in "${variants[@]}"; do
        # naive sweeps the grid until nothing changes, which takes too long on the large ones.
        [[ $variant != naive ]] || ((rows * cols <= 300000)) || continue
        set -- "$file" "${reading[@]}" --variant "$variant"
        expect_equal "$* $(regions "$@")" "$* $count_4 $largest_4"
        expect_equal "$* $(regions "$@" --connectivity 8)" "$* $count_8 $largest_8"
        expect_equal "$* $(regions "$@" --invert | cut -d ' ' -f 1)" "$* $count_inverted"
    done
done < <(tail -n +2 "$FLOODBENCH_DATA/regions.tsv")

twins=0
for file in "$FLOODBENCH_DATA"/pngsuite/*.png; do
    expect_status 0 floodbench solve label "$file" --threshold 128
    [[ ! -s err ]] || fail "$file: $(cat err)"
    name=${file##*/}
    twin=${file%/*}/${name:0:3}n${name:4}
    if [[ ${name:3:1} == i && -f $twin ]]; then
        floodbench gen label --from "$file" --threshold 128 >interlaced
        floodbench gen label --from "$twin" --threshold 128 | cmp - interlaced ||
            fail "$name differs from its twin"
        twins=$((twins + 1))
    fi
done
((twins >= 30)) || fail "only $twins interlaced files have twins"
