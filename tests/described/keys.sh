#!/usr/bin/env bash
# Several grids, promised connections, the order of keys, named files and allowances.
# shellcheck source=tests/described/common.sh
source "$(dirname "$0")/common.sh"

# Prints the walls of each grid. With `stale`, the count is never reset; with `tall`, the walls of
# rows that only an earlier grid had are counted too.
cat >walls.awk <<'END'
function report(    i, n) {
    for (i = 1; i <= (fault == "tall" ? most : rows); i++) n += in_row[i]
    print n + before
    if (fault == "stale") before += n
}
/^[0-9]+ [1-9]/ { rows = $1; row = 0; if (rows > most) most = rows; next }
/^[.#]/ { in_row[++row] = gsub(/#/, "#"); if (row == rows) report() }
END
script walls "exec awk -v fault=\"\$1\" -f '$work/walls.awk'"
several=(grids='[1, 50]' opening='"{grids}"' reference='"walls"')

sizes() {
    floodbench gen it.json "$@" | awk '/^[0-9]+ [0-9]+$/ { printf "%d ", $1 * $2 }'
}

part_stale_state() {
    describe "${several[@]}"
    expect_status 0 floodbench stress it.json --cases 30 -- ./walls
    expect_status 1 floodbench stress it.json --shrink-seconds 300 -- ./walls stale
    expect_equal "$(tr '\n' ' ' <floodbench-failures/it-shrunk-*.in)" "2 1 1 # 1 1 . "
    expect_status 1 bash -c "$(sed -n 's/^replay: //p' out)"
    expect_status 0 floodbench check it.json floodbench-failures
    expect_status 1 floodbench stress it.json --shrink-seconds 300 --out tall -- ./walls tall
    expect_equal "$(tr '\n' ' ' <tall/it-shrunk-*.in)" "2 2 1 . # 1 1 . "
}

part_orders() {
    describe "${several[@]}" rows='[1, 40]' cols='[1, 40]'
    [[ $(sizes --pattern maze:order=0) =~ ^1600\ [0-9]{1,3}\ [0-9]{1,3}\ $ ]] || fail "large first"
    [[ $(sizes --pattern maze:order=1) =~ ^[0-9]{1,3}\ [0-9]{1,3}\ 1600\ $ ]] || fail "large last"
    expect_equal "$(sizes --pattern maze:grids=1 | wc -w)" 50
    describe "${several[@]}" rows='[1, 400]' cols='[1, 400]' cells=400
    expect_status 0 floodbench gen it.json --suite data
    expect_equal "$(head -qn 1 data/secret/*.in | sort -n | sed -n '1p;$p' | xargs)" "1 50"
    expect_equal "$(awk 'FNR == 1 { n = 0 } NF == 2 { n += $1 * $2; if (n > most) most = n }
        END { print most }' data/*/*.in)" 400
}

# refused TEXT WORDS
refused() {
    printf '%b' "$1" >case.in
    expect_status 1 floodbench check it.json case.in
    expect_text err "$2"
}

part_reading() {
    describe grids='[1, 2]' closing='"0 0"' cells=3
    printf '1 1\n.\n1 2\n#.\n0 0\n' >case.in
    expect_status 0 floodbench check it.json case.in
    refused '1 1\n.\n' "found the end of the file, expected '0 0'"
    refused '1 1\n.\n1 1\n.\n1 1\n.\n0 0\n' "expected '0 0'"
    refused '1 2\n..\n1 2\n..\n0 0\n' "found 4 cells in all"
    describe grids='[1, 9]' opening='"{grids}"' connected=true
    refused '2\n1 1\n.\n' "found the end of the file"
    refused '1\n1 1\n.\n1 1\n.\n' "expected the end of the file"
    refused '2\n1 1\n.\n1 3\n.#.\n' "grid 2: row 1, column 3 is not connected"
    describe connected='"marks"' first='"."' last='"."'
    printf '3 3\n.#.\n.##\n...\n' >case.in
    expect_status 0 floodbench check it.json case.in
    refused '1 3\n.#.\n' "is not connected"
}

# Each byte of a legal input is dropped, or doubled. No such file is legal, and each gets a message.
part_damaged_inputs() {
    describe grids='[1, 9]' opening='"{grids}"' closing='"end {grids}"' connected=true cells=20
    local text=$'3\n2 2\n.#\n..\n1 1\n.\n1 3\n#..\nend 3\n' at
    mkdir damaged
    printf %s "$text" >damaged/whole.in
    for ((at = 0; at < ${#text}; at++)); do
        printf %s "${text:0:at}${text:at+1}" >"damaged/less-$at.in"
        printf %s "${text:0:at+1}${text:at}" >"damaged/more-$at.in"
    done
    expect_status 1 floodbench check it.json damaged
    expect_text out "1 of $((2 * ${#text} + 1)) cases are ok"
    expect_equal "$(grep -c ': found ' err)" $((2 * ${#text}))
}

part_order_of_keys() {
    local pair='"S": [1, 1], "E": [1, 1]' swapped='"E": [1, 1], "S": [1, 1]'
    local rest=(header='"{rows} {cols} {a} {b}"' allowances=true)
    describe "${rest[@]}" marks="{$pair}" numbers='{"a": [0, 99], "b": [0, 99]}'
    floodbench gen it.json --pattern noise >first
    describe "${rest[@]}" marks="{$swapped}" numbers='{"b": [0, 99], "a": [0, 99]}'
    floodbench gen it.json --pattern noise | cmp - first
    describe marks='[{"count": [1, 1], "text": "S"}, {"text": "E", "count": [1, 1]}]'
    expect_equal "$(floodbench gen it.json --pattern open --size 1x3 | xargs)" "1 3 S.E"
}

# The checksum is of the cases that version 1.1.0 gives.
part_first_version() {
    describe header='"{rows} {cols} {z} {k}"' marks='{"F": [0, 99], "J": [1, 1]}' numbers='{"z": [0, 9], "k": [1, 500]}'
    expect_status 0 floodbench stress it.json --cases 160 --shard 1/3 -- sh -c 'tee -a seen | wc -c'
    expect_equal "$(cksum <seen)" "1242846949 1707"
}

part_starts_vary() {
    describe marks='[{"text": "S", "count": [1, 1]}]' rows='[3, 50]' cols='[3, 50]' border='"#"'
    local name
    for name in pillars checkerboard comb rings noise percolation blobs dots rooms seams; do
        floodbench gen it.json --pattern $name | awk '/S/ { print NR, index($0, "S") }'
    done | sort -u >starts
    (($(wc -l <starts) >= 7)) || fail "too few starts: $(cat starts)"
}

part_files() {
    script in-files 'wc -c <it.in >it.out; echo debugging'
    script once 'test -e done || wc -c <it.in >it.out; : >done'
    script floods 'exec yes >it.out'
    local reference
    for reference in count in-files; do
        describe files='["it.in", "it.out"]' reference="\"$reference\""
        expect_status 0 floodbench stress it.json --cases 10 -- sh in-files
    done
    [[ ! -e it.in && ! -e it.out ]] || fail "a program ran in the current folder"
    expect_status 1 floodbench stress it.json --shrink-seconds 0 ./count
    expect_text out "wrote no file it.out"
    expect_status 1 floodbench stress it.json --shrink-seconds 0 ./once
    expect_status 1 floodbench stress it.json --shrink-seconds 0 ./floods
    expect_text out "output limit"
}

part_allowances() {
    describe time_limit=20 memory_limit=100
    expect_status 0 floodbench stress it.json --cases 1 --language java -- ./count
    expect_text out "41 s, 216 MB"
    describe time_limit=20 memory_limit=100 allowances=false
    expect_status 0 floodbench stress it.json --cases 1 --language java -- ./count
    expect_text out "20 s, 100 MB"
}

part_faulty_keys() {
    local change
    for change in grids='[0, 3]' opening='"{rows}"' closing=3 cells=0 connected='"yes"' \
        marks='[["S", 1, 1]]' format='"absent"' checker_style='"kattis"' tolerance='"1e-6"' \
        files='["a/in", "out"]' files='["x", "x"]' allowances=0; do
        describe "$change"
        expect_status 2 floodbench gen it.json
        expect_text err "\"${change%%=*}\": "
    done
}

run_parts "$@"
