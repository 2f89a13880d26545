#!/usr/bin/env bash
# Past a file size limit, a command exits with status 3, keeps the earlier file and leaves no other.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/harness.sh"

floodbench gen walls --size 200x200 >grid
mkdir kept scratch
export TMPDIR=$work/scratch

limited() (
    ulimit -f 1
    floodbench "$@"
)

expect_refusal() {
    expect_status 3 limited "$@"
    expect_text err "floodbench: "
    expect_equal "$(find kept scratch -name '*floodbench-*')" ""
}

floodbench gen walls --size 2x2 >small
floodbench solve label small --labels kept/labels.npy >/dev/null
floodbench show walls small --out kept/picture.png
cksum kept/* >before
expect_refusal solve walls grid
expect_refusal gen walls --size 200x200
expect_refusal solve label grid --labels kept/labels.npy
expect_refusal show walls grid --out kept/picture.png
expect_refusal gen walls --suite kept/suite
expect_refusal bench walls --variant bfs --pattern noise --size 9x9 --kernels-only --out kept/run
cksum kept/labels.npy kept/picture.png | cmp - before
