#!/usr/bin/env bash
# compare, on stand-ins for builds that report scripted times, and on this build itself.
# shellcheck source=tests/timing/common.sh
source "$(dirname "$0")/../timing/common.sh"
plugin=$1

# stand_in NAME REPLY: a build whose worker prints REPLY, in which $calls counts its samples.
# It knows the instruction sets that match $SETS.
stand_in() {
    cat >"$1" <<END
#!/bin/sh
test \$1 = solve && case \$3 in ${SETS:-*}) exit 0 ;; *) exit 2 ;; esac
case \$2 in ${PROTOCOL:-worker-2}) ;; *) echo "unknown \$2" >&2 && exit 2 ;; esac
test \$# = 2 && echo "\$2 a stand-in" && exit
case "\$*" in *method=cold*) ;; *) echo $1 "\$@" >>requests ;; esac
calls=\$(grep -c '^$1 ' requests)
$2
END
    chmod +x "$1"
}
timed() {
    stand_in "$1" "ns=\$(($2)); printf 'ok \\nfigure samples_ns %s\\nrecord {\"real_time\": %s}' \$ns \$ns"
}
# duel STATUS NEW: compares that build with the steady one.
duel() {
    : >requests
    expect_status "$1" floodbench compare steady "$2" walls --pattern open --size 5x5 \
        --variant bfs --kernels-only "${@:3}"
}

timed steady '1000 + calls % 3 * 10'
timed alike '1020 - calls % 2 * 10'
duel 0 alike
expect_text out "No regression found, at a tolerance of 5%: 1 same. 1 of 1 case judged."
expect_equal "$(head -n 4 requests | cut -d ' ' -f 1 | paste -sd ' ')" "steady alike alike steady"
expect_text out "timed by first calls"
expect_equal "$(grep -c method=first requests)" 12
duel 0 alike --warm
expect_text out "timed by warm calls"
expect_equal "$(grep -c method=warm requests)" 12

# Each side takes its own best instruction set.
SETS=portable timed plain 1000
duel 0 plain
expect_equal "$(grep -c '^plain .* isa=portable ' requests)" 6
best=$(sed -n '1s/.* isa=\([^ ]*\).*/\1/p' requests)
if [[ $best != portable ]]; then
    expect_text out "$best, then portable."
    duel 2 plain --isa "$best"
    expect_text err "plain lacks the instruction set"
fi

PROTOCOL=worker-1 timed ancient 1000
duel 2 ancient
expect_text err "version 1.1 or later"

timed slower '1160 + calls % 2 * 10'
duel 1 slower
expect_text out SLOWER
duel 0 slower --tolerance 20

timed faster 500
duel 0 faster
expect_text out "1 faster"

# Bad luck in the first look raises a suspicion, but convicts nobody.
timed unlucky 'calls <= 6 ? 2000 : 1000'
duel 0 unlucky
expect_text out "1 same"

timed erratic 'calls % 2 ? 700 : 1700'
duel 2 erratic
expect_text out "1 inconclusive. 0 of 1 case judged."

stand_in mistaken "echo wrong on purpose"
duel 1 mistaken
expect_text out BROKEN
expect_text out "new: on purpose"

stand_in greedy "echo over-threads 2 of 1"
duel 1 greedy
expect_text out BROKEN

stand_in starved "echo out of memory >&2; exit 3"
duel 3 starved
expect_text out "1 not compared"

stand_in declining "echo unsupported on purpose"
duel 1 declining
grep -q 'unsupported .* BROKEN' out || fail "no broken row: $(cat out)"

expect_status 0 floodbench compare floodbench "$build/floodbench" swans --pattern maze --size 9x9 \
    --variant auto --threads 2 --rounds 5 --tolerance 10000 --time-limit 60
expect_text out "auto x2 (process)"
reject_text out "not compared"

cp -R "$root/tests/timing/format-1" stored
cp -R stored changed
sed -i 's/GNU 12/GNU 13/' changed/run.json
sed -i 's/\[980,1000,1020,990,1010\]/[2980,3000,3020,2990,3010]/' changed/samples.json
expect_status 1 floodbench compare stored changed
expect_text out "The compiler differs: 'GNU 12.2.0', then 'GNU 13.2.0'."
grep -q 'walls maze 100x100 *auto x2 .* +200.0% .* SLOWER' out || fail "no slower row: $(cat out)"
expect_status 0 floodbench compare stored changed walls --pattern pillars
expect_status 0 floodbench compare stored changed --variant auto --threads 1

# A time by one method is never held against a time by the other.
small=(walls --variant bfs --pattern open --size 5x5 --rounds 3 --kernels-only --time-limit 60)
expect_status 0 floodbench bench "${small[@]}" --out first
expect_status 0 floodbench bench "${small[@]}" --out warm --warm
cp -R warm slow
sed -i 's/"samples_ns": *\[[^]]*\]/"samples_ns":[1000,1000,1000]/' first/samples.json warm/samples.json
sed -i '0,/"samples_ns": *\[[^]]*\]/s//"samples_ns":[9e9,9e9,9e9]/' slow/samples.json
expect_status 1 floodbench compare warm slow
expect_status 2 floodbench compare first slow
expect_text out "The method differs: first calls, then warm calls."
expect_text out "inconclusive: another method"

# Files of one name in two data sets are different cases.
mkdir -p sets/{few,many}
floodbench gen walls --pattern open --size 5x5 >sets/few/grid.txt
floodbench gen walls --pattern maze --size 5x5 >sets/many/grid.txt
expect_status 0 floodbench bench walls --variant bfs --input sets --rounds 3 --kernels-only \
    --time-limit 60 --out files
sed -i 's/"samples_ns": *\[[^]]*\]/"samples_ns":[1000,1000,1000,1000,1000]/g' files/samples.json
expect_status 0 floodbench compare files files --input sets
reject_text out "the input differs"
expect_equal "$(grep -c grid.txt out)" 2
expect_status 0 floodbench compare files files --input sets/many/
expect_equal "$(grep -c grid.txt out)" 1

refused() {
    expect_status 2 floodbench compare "${@:2}"
    expect_text err "$1"
}
refused "no measurement in common" stored changed ward
refused "two of a kind" stored steady
refused "absent is no folder" stored absent
refused "is not a floodbench" steady true
refused "stored holds no simulated counts" stored changed --instructions
refused "cannot load the plug-in" plain steady label --plugin "$plugin"
# A plug-in is known by its contents, whatever its name and mode.
for name in mine.so unnamed; do
    cp "$plugin" $name
    refused "$name is a plug-in" $name steady
    chmod -x $name
    refused "$name is a plug-in" steady $name
done
truncate -s 100 changed/samples.json
refused "changed/samples.json is damaged" stored changed
rm changed/run.json
refused "cannot read changed/run.json" stored changed
expect_no_scratch
