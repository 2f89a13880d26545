#!/usr/bin/env bash
# `report` rebuilds the committed tables, charts and README's headline from the committed data, byte
# for byte. Left out are the LaTeX files and the table of single inputs, which the record does not
# keep, and the charts whose thumbnails vary with libpng's version.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

[[ -f $root/results/run.json ]] || fail "results/ holds no run; scripts/run --full makes one"
cp -R "$root/results" "$root/README.md" .

# Whatever matches afterwards has been made afresh.
rm -r results/README.md results/pages results/tables results/charts
sed -i '/^<!-- .*-->$/,/^<!-- .*-->$/{/^<!-- /!d}' README.md
! cmp -s README.md "$root/README.md" || fail "README.md has no headline table between markers"

expect_status 0 floodbench report results --readme README.md
for made in README.md results/README.md results/pages results/tables results/charts; do
    diff -ru --exclude='inputs.*' --exclude='*.tex' --exclude='inputs-*.svg' --exclude=problems.svg \
        "$root/$made" "$made" ||
        fail "$made is stale; run: floodbench report results --readme README.md"
done
echo "report reproduces the committed tables"
