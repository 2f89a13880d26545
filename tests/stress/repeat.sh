#!/usr/bin/env bash
# Failures that come and go. The faults count their runs, so nothing here is left to chance.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

# Of the runs on grids of two rows or more, the first fails, and then one in $PERIOD.
cat >flaky <<'END'
#!/bin/sh
read -r rows cols
runs=1
if [ "$rows" -ge 2 ]; then
    read -r runs <runs
    echo $((runs + 1)) >runs
fi
[ $((runs % PERIOD)) != 0 ] || { [ -z "$HANGS" ] || exec sleep 60; exit 3; }
echo "$rows" "$cols"
END
printf '#!/bin/sh\nhead -n 1\n' >right
chmod +x flaky right
cat >it.json <<'END'
{"name": "it", "header": "{rows} {cols}", "rows": [1, 9], "cols": [1, 9], "open": ["."], "solid": ["#"],
 "reference": "right", "time_limit": 60}
END

expect_flaky_replay() {
    grep -E '^it comes and goes: failed [0-9]+ of [0-9]+ tries' out
    local replay
    replay=$(sed -n 's/^replay: //p' out)
    [[ $replay == *" --repeat "* ]] || fail "the replay does not repeat: $replay"
    echo 1 >runs
    expect_status 1 bash -c "$replay"
}

export PERIOD=10
printf '2 2\n..\n..\n' >square.in
echo 1 >runs
expect_status 0 floodbench stress it.json --input square.in --repeat 9 -- ./flaky
echo 1 >runs
expect_status 1 floodbench stress it.json --input square.in --repeat 100 --shrink-seconds 0 -- ./flaky
expect_text out "failed 10 of 100 tries"

# Without --repeat, and the failure does not come back at once.
echo 0 >runs
expect_status 1 floodbench stress it.json --shrink-seconds 300 -- ./flaky
expect_text out "shrunk to: 2x1"
expect_flaky_replay

echo 1 >runs
PERIOD=3 HANGS=1 expect_status 1 floodbench stress it.json --input square.in --repeat 3 --time-limit 0.2 \
    --shrink-seconds 0 -- ./flaky
expect_text out "time limit: "
expect_text out "it comes and goes"

echo 0 >runs
PERIOD=2 HANGS=1 expect_status 1 floodbench stress it.json --input square.in --time-limit 0.5 --shrink-seconds 0 -- ./flaky
expect_text out "it comes and goes"
expect_text out " --repeat "

expect_status 1 floodbench stress it.json --shrink-seconds 0 -- echo 0
! grep -E 'tries|--repeat' out || fail "a steady failure was taken for one that comes and goes"

export FAULT=flaky
expect_status 1 floodbench stress walls --plugin "$build/tests/stress/faulty.so" --variant faulty --threads 1 \
    --isa portable --size 6x6 --repeat 10 --time-limit 60 --shrink-seconds 300
expect_text out "shrunk to: 2x1"
expect_flaky_replay
