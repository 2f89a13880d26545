#!/usr/bin/env bash
# A faulty description gets status 2 and the key at fault.
# shellcheck source=tests/described/common.sh
source "$(dirname "$0")/common.sh"

# refuse KEY WORDS KEY=JSON...
refuse() {
    describe "${@:3}"
    expect_status 2 floodbench gen it.json
    expect_text err "it.json: \"$1\": "
    expect_text err "$2"
    expect_equal "$(tr -d '[:print:]\n' <err)$(<out)" ""
}

for key in name header rows cols open reference; do
    refuse $key "found nothing" $key=
    refuse $key "found true" $key=true
done
refuse time_limt "no such key" time_limt=1
refuse name "empty" name='""'
refuse name 'a\u001B[2J' name='"a\u001b[2J"'
refuse header "found {k}" header='"{rows} {cols} {k}"'
refuse header "found {cols," header='"{rows} {cols"'
refuse header "runs into" header='"{rows}{cols}"'
refuse header "not fixed" header='""'
refuse cols "square" header='"{rows}"' cols='[7, 9]'
refuse rows "[0, 5]" rows='[0, 5]'
refuse rows "[6, 5]" rows='[6, 5]'
refuse cols "whole numbers" cols='[1, 1e3]'
refuse rows "cells" rows='[1, 1000000]' cols='[1, 1000000]'
refuse separator "digit" separator='"0"'
refuse open "in quotes" open='[0]'
refuse open "rising" open='["9..1"]'
refuse open "separator" open='["1..10"]'
refuse solid "separator" solid='["-1"]'
refuse solid "a character of the separator" separator='" "' solid='["a b"]'
refuse marks "already" marks='{"#": [1, 1]}'
refuse marks "already" open='["0..5"]' marks='{"5..9": [1, 1]}'
refuse marks "no room" marks='{"S": [37, 40]}'
refuse marks "too many" marks='{"S": [1, 1]}' first='"S"' last='"S"'
refuse marks "a mark such as" marks='["S"]'
refuse border "is a mark" marks='{"S": [1, 99]}' border='"S"'
refuse first "one text" first='"1..9"'
refuse numbers "no {k}" numbers='{"k": [0, 1]}'
refuse numbers "not rows" numbers='{"rows": [0, 1]}'
refuse time_limit "found \"2\"" time_limit='"2"'
refuse memory_limit "found 0" memory_limit=0
refuse reference "absent.c" reference='"absent.c"'
refuse validator "no file" validator='"."'

# refuse_file TEXT WORDS
refuse_file() {
    printf '%b' "$1" >it.json
    expect_status 2 floodbench stress it.json -- true
    expect_text err "$2"
}

refuse_file '{\n"name": "it",\n}' "it.json:3:1: not a description"
refuse_file '{"name": "a", "name": "b"}' duplicate
refuse_file '[]' "expected an object"
refuse_file '\x89PNG\r\n' "not a description"
refuse_file '' "not a description"
expect_status 2 floodbench check absent.json
expect_text err "cannot read the description absent.json"

describe marks='{"S": [2, 2]}'
expect_status 2 floodbench gen it.json --size 7x6
expect_text err "expected 1 to 6 rows"
expect_status 2 floodbench gen it.json --size 1x1
expect_text err "room for the marks"
