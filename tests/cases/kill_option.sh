#!/usr/bin/env bash
# gen --suite --kill adds a case only for a program that passes the set, and owns up to a survivor.
# shellcheck source=tests/described/common.sh
source "$(dirname "$0")/../described/common.sh"

describe rows='[1, 2]' cols='[1, 4]'
script always-wrong 'echo 0'
cp count right
expect_status 1 floodbench gen it.json --suite data --kill ./always-wrong --kill ./right --seconds 0.1
expect_text out "always-wrong: wrong answer on data/secret/001-tiny.in"
expect_text out "right: not killed"
expect_equal "$(find data -name 'kill-*')" ""

# This one is right on the set's cases, and on no other.
cksum data/secret/*.in | cut -d ' ' -f 1,2 >known
script overfitted "cksum | grep -xFf - '$work/known' | cut -d ' ' -f 2"
expect_status 0 floodbench gen it.json --suite data --kill ./overfitted --seconds 300
expect_text out "overfitted: wrong answer on data/secret/kill-"
added=(data/secret/kill-*.in)
expect_equal "${#added[@]}" 1
expect_status 0 floodbench check it.json "${added[0]}"
expect_equal "$(./overfitted <"${added[0]}")" ""

echo 'int main(void) { return missing; }' >broken.c
expect_status 2 floodbench gen it.json --suite data --kill broken.c
expect_text err "broken.c does not compile"
expect_status 2 floodbench gen it.json --kill ./right
expect_text err "--kill needs --suite"
