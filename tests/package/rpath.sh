#!/usr/bin/env bash
# The command runs, as built and as installed, when the build is given an rpath in every usual way.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/package/origin.sh
source "$root/tests/package/origin.sh"

make_origin
export LDFLAGS=-Wl,-rpath,/opt/lib LD_RUN_PATH=/opt/other/lib
# shellcheck disable=SC2016  # $ORIGIN is the loader's
expect_status 0 cmake -S origin -B made -G Ninja -DCMAKE_BUILD_TYPE=None -DFLOODBENCH_TESTS=OFF \
    "${quick_build[@]}" \
    -DCMAKE_INSTALL_RPATH='$ORIGIN/../lib' -DCMAKE_BUILD_RPATH=/opt/third/lib
expect_status 0 cmake --build made --target floodbench floodbench-solve floodbench-tools
expect_status 0 cmake --install made/bench/cli --prefix installed

for command in made/floodbench installed/bin/floodbench; do
    expect_status 0 "$command" gen swans --size 9x9
    expect_text out "9 9"
    expect_status 0 "$command" solve swans <<<$'1 5\nLXXXL'
    expect_equal "$(cat out)" 2
    readelf --dynamic "$command" >dynamic
    ! grep NEEDED dynamic || fail "$command is not linked statically"
done
readelf --dynamic installed/libexec/floodbench/floodbench-tools >dynamic
expect_text dynamic ORIGIN/../lib
echo "rpath: the command runs, and the helpers keep theirs"
