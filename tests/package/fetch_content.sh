#!/usr/bin/env bash
# FetchContent from a git URL needs only a C compiler, and leaves the parent project as it was.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/package/origin.sh
source "$root/tests/package/origin.sh"

make_origin
cp -R "$root/tests/package/consumer" .
expect_status 0 env CXX=/bin/false cmake -S consumer/fetch_content -B parent -G Ninja \
    -DURL="file://$work/origin" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${quick_build[@]}"
expect_status 0 cmake --build parent
expect_equal "$(parent/consumer)" "3 regions, 2 columns"

if grep -iE '^(CMAKE_CXX_COMPILER|CMAKE_INSTALL_LIBDIR|CPACK_|benchmark|jansson|cmocka|opencv)' \
    parent/CMakeCache.txt; then
    fail "those entries leaked into the parent's cache"
fi
grep -qx 'CMAKE_BUILD_TYPE:STRING=' parent/CMakeCache.txt || fail "the build type was changed"

grep '"command".*consumer\.c' parent/compile_commands.json >consumer-flags
if grep -E -- ' -(D|W|O|std|m|f)' consumer-flags; then
    fail "flags leaked into the parent's own code"
fi
grep '"command".*solvers/core/error\.c' parent/compile_commands.json >library-flags
expect_text library-flags " -O3 "

expect_equal "$(find parent -name 'libfloodbench*' -printf '%f\n')" libfloodbench.a
expect_status 0 ctest --test-dir parent --show-only
expect_text out "Total Tests: 0"
expect_status 0 cmake --install parent --prefix installed
expect_equal "$(find installed ! -type d)" installed/bin/consumer
echo "FetchContent: a C project builds, and is left as it was"
