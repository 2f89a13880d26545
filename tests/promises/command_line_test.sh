#!/usr/bin/env bash
# The commands and options of command_line.txt remain, and so do the names that users type.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/commands.sh
source "$root/tests/support/commands.sh"

sed '/^#/d' "$root/tests/promises/command_line.txt" >promised

while read -r command options; do
    options_of "$command" >known
    options_in <<<"$options" >wanted
    ! grep -vxFf known wanted || fail "those options of $command are gone from its help"
    for option in $options; do
        if [[ $option == *= ]]; then
            expect_status 2 floodbench "$command" "${option%=}" </dev/null
            expect_text err "${option%=} needs a value"
        else
            expect_status 2 floodbench "$command" "$option=1" </dev/null
            expect_text err "$option takes no value"
        fi
    done
    for help in -h --help; do
        expect_status 0 floodbench "$command" "$help"
        expect_text out "Usage: floodbench $command"
    done
done <promised

[[ $(floodbench --version) =~ ^floodbench\ [0-9]+\.[0-9]+\.[0-9]+$ ]] || fail "the version's form changed"

floodbench list variants >listed
for variant in naive bfs unionfind rowsweep bitset auto; do
    grep -q "^$variant " listed || fail "the variant $variant is gone"
done
for names in ward:23747 walls:16946 swans:3197; do
    expect_equal "$(floodbench gen "${names#*:}" --size 3x4)" \
        "$(floodbench gen "${names%:*}" --size 3x4)"
done
