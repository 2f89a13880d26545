#!/usr/bin/env bash
# No output replaces an input, a user's file, or one of ours that has been changed since.
# shellcheck disable=SC2094 # the input is offered as an output on purpose
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/harness.sh"

printf '2 3\n101\n101\n' >two.txt
printf '2 3\n111\n101\n' >one.txt
solve=(floodbench solve label)

# refused FILE CAUSE ARGUMENT...: solve ends with status 2, prints no answer and keeps the file.
refused() {
    local file=$1 cause=$2
    shift 2
    cp "$file" "$work/before"
    expect_status 2 "${solve[@]}" "$@"
    expect_text "$work/err" "$cause"
    [[ ! -s $work/out ]] || fail "an answer was printed for $*"
    cmp "$file" "$work/before"
}

# check_kind OPTION NAME
check_kind() {
    echo "my own work" >"$2"
    refused "$2" "did not write it" one.txt "$1" "$2"

    # An empty file, and then our own, give way.
    : >"$2"
    expect_status 0 "${solve[@]}" one.txt "$1" "$2"
    cp "$2" first
    expect_status 0 "${solve[@]}" two.txt "$1" "$2"
    ! cmp -s first "$2" || fail "$2 was not replaced"
    mv "$2" "moved-$2"
    expect_status 0 "${solve[@]}" one.txt "$1" "moved-$2"
    cmp first "moved-$2"

    # An edit in place that keeps the size and the time, and one by an editor that renames.
    expect_status 0 "${solve[@]}" one.txt "$1" "$2"
    touch -r "$2" first
    printf '~' | dd of="$2" bs=1 seek=9 conv=notrunc status=none
    touch -r first "$2"
    refused "$2" "is in the way" one.txt "$1" "$2"
    { cat first && echo note; } >edited
    mv edited "$2"
    refused "$2" "is in the way" one.txt "$1" "$2"
}

for name in map.npy map.png map.tif map.txt; do
    check_kind --labels "$name"
done
check_kind --stats regions.csv

# A file with no mark, as version 1.1 or a checkout leaves it, gives way only to the same bytes.
expect_status 0 "${solve[@]}" one.txt --stats new.csv --labels new.npy
mkdir old
cat new.csv >old/a.csv
cat new.npy >old/a.npy
refused old/a.csv "did not write it" two.txt --stats old/a.csv --labels old/b.npy
[[ ! -e old/b.npy ]] || fail "one output was written although the other was refused"
expect_status 0 "${solve[@]}" one.txt --stats old/a.csv --labels old/a.npy
expect_status 0 "${solve[@]}" two.txt --stats old/a.csv --labels old/a.npy

# The input is kept under any name, even if we wrote it.
ln new.npy hard.npy
ln -s new.npy soft.npy
for name in new.npy old/../new.npy hard.npy soft.npy; do
    refused new.npy "would overwrite the input" new.npy --labels "$name"
    refused new.npy "would overwrite the input" --labels "$name" <new.npy
done
refused new.npy "would overwrite the input" --stats /dev/stdin <new.npy

# One output never displaces another, or what is printed.
ln -s later.txt link.txt
refused one.txt "both name" one.txt --labels later.txt --stats ./later.txt
refused one.txt "both name" one.txt --labels later.txt --stats link.txt
refused one.txt "also takes what this command prints" one.txt --stats out
expect_status 0 "${solve[@]}" one.txt --stats /dev/stdout
"${solve[@]}" one.txt | cat new.csv - | cmp - out

# The refusal does not wait for the input.
mkfifo silent
echo "my,table" >mine.csv
expect_status 2 timeout 20 "${solve[@]}" silent --stats mine.csv

# Without extended attributes. The command itself may be static, so this takes its helper.
mkdir plain
cp one.txt two.txt plain
cd plain
solve=(env "LD_PRELOAD=$1" "ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0"
    "$build/libexec/floodbench/floodbench-solve" solve label)
check_kind --stats regions.csv
expect_equal "$(wc -l <.floodbench-checksums)" 2
