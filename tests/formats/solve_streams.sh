#!/usr/bin/env bash
# solve on each kind of input and output, and on those that fail.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

# The answer is larger than any pipe, so that writing it has to wait for the reader.
floodbench gen walls --pattern noise --size 2100x2100 >big.in
floodbench solve walls big.in >expected
expect_equal "$(wc -lc <expected | xargs)" "2100 $((2100 * 2101))"

floodbench solve walls <big.in | cmp - expected
floodbench solve walls < <(cat big.in) | { sleep 0.2 && cat; } | cmp - expected
sed 's/$/\r/' big.in | floodbench solve walls | cmp - expected
echo earlier >appended
floodbench solve walls big.in >>appended
tail -n +2 appended | cmp - expected

# An answer that fits the pipe is read only after the process has gone.
floodbench gen walls --pattern noise --size 900x900 >medium.in
floodbench solve walls medium.in >expected
floodbench solve walls medium.in | { sleep 0.2 && cat; } | cmp - expected

# Standard input that another command has partly read, to inside its second page.
{ printf '1 1%5000s\n' '' && cat medium.in; } >offset.in
{ read -r && floodbench solve walls && cat; } <offset.in | cmp - expected

# A file that ends exactly at the end of a page, with no line feed.
printf '1 4089\n%04089d' 0 >page.in
expect_equal "$(floodbench solve walls page.in)" "$(tail -n 1 page.in)"

for problem in walls label; do
    expect_status 3 bash -c "floodbench solve $problem big.in >/dev/full"
    expect_text err "No space left on device"
    expect_status 3 bash -c "trap '' PIPE; set -o pipefail; floodbench solve $problem big.in | true"
    expect_text err "Broken pipe"
    expect_status 3 bash -c "floodbench solve $problem medium.in >&-"
done

# A label map that can't be finished leaves the earlier one, and nothing else.
mkdir maps
floodbench solve label page.in --labels maps/labels.npy >/dev/null
cp maps/labels.npy earlier.npy
expect_status 3 bash -c \
    "trap '' XFSZ; ulimit -f 64; floodbench solve label medium.in --labels maps/labels.npy"
expect_text err "maps/labels.npy: cannot write"
expect_equal "$(wc -c <out) $(ls -A maps)" "0 labels.npy"
cmp maps/labels.npy earlier.npy
expect_status 3 floodbench solve label medium.in --labels missing/labels.txt
expect_text err "missing/labels.txt"
