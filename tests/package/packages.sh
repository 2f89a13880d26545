#!/usr/bin/env bash
# The tarball, the .deb and `cmake --install` hold a whole product that works wherever it is put.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

answer="3 regions, 2 columns"

list_files() {
    (cd "$1" && find . ! -type d | sort)
}

check_contents() {
    local file
    for file in bin/floodbench include/floodbench.h share/man/man1/floodbench.1 \
        share/bash-completion/completions/floodbench share/doc/floodbench/docs/library.md \
        libexec/floodbench/{floodbench-{tools,worker},{opencv,pdf}.so}; do
        [[ -f $prefix/$file ]] || fail "$file is not in the tarball"
    done
    diff <(ls "$build/libexec/floodbench") <(ls "$prefix/libexec/floodbench") ||
        fail "a helper is built but not installed"
    expect_status 0 cmake --install "$build" --prefix "$work/installed" --component Unspecified
    diff <(list_files "$prefix") <(list_files installed) || fail "cmake --install differs"
    if grep -rlF -e "$build" -e "$root" "$libraries/cmake" "$libraries/pkgconfig"; then
        fail "those files name the checkout"
    fi
    echo "tarball: complete"
}

check_command() {
    local floodbench=$prefix/bin/floodbench
    ln -s "$floodbench" linked
    expect_status 0 ./linked list variants
    expect_text out opencv
    expect_status 0 "$floodbench" stress walls --cases 5 --size 9x9 -- "$floodbench" solve walls
    expect_status 0 "$floodbench" bench walls --quick --size 300x300 --out quick
    expect_text quick/summary.csv ",ok,"
    expect_status 0 "$floodbench" report quick
    echo "tarball: bench --quick, stress and report run from it"
}

check_pkg_config() {
    local flags
    export PKG_CONFIG_PATH=$libraries/pkgconfig
    expect_equal "floodbench $(pkg-config --modversion floodbench)" \
        "$("$prefix/bin/floodbench" --version | head -n 1)"
    # pkg-config escapes spaces with backslashes, which xargs understands.
    flags=$(pkg-config --cflags --libs floodbench)
    xargs cc -o with_shared consumer/consumer.c <<<"$flags"
    expect_equal "$(LD_LIBRARY_PATH=$libraries ./with_shared)" "$answer"
    flags=$(pkg-config --static --cflags --libs floodbench)
    xargs cc -o with_static consumer/consumer.c <<<"${flags/-lfloodbench/-l:libfloodbench.a}"
    expect_equal "$(./with_static)" "$answer"
    echo "pkg-config: shared and static consumers run"
}

check_find_package() {
    expect_status 0 cmake -S consumer/find_package -B "$1" -DLANGUAGE="$1" \
        -DCMAKE_PREFIX_PATH="$prefix"
    expect_text "$1/CMakeCache.txt" "floodbench_DIR:PATH=$libraries/"
    expect_status 0 cmake --build "$1"
    expect_equal "$("$1/with_shared")" "$answer"
    expect_equal "$("$1/with_static")" "$answer"
    expect_equal "$(readelf --dynamic "$1"/with_{shared,static} | grep -c 'NEEDED.*floodbench')" 1
    echo "find_package: shared and static $1 consumers run"
}

check_deb() {
    local deb=$1 needed
    dpkg-deb --field "$deb" Depends >depends
    for needed in libc6 libgomp1 libbenchmark libjansson libpng libopencv-imgproc hyperfine; do
        expect_text depends "$needed"
    done
    expect_status 0 apt-get install --simulate "./$deb"
    dpkg-deb --extract "$deb" deb
    diff <(list_files "$prefix") <(list_files deb/usr) || fail "the .deb and the tarball differ"
    expect_status 0 deb/usr/bin/floodbench gen walls --size 3x3
    echo ".deb: complete, and its dependencies resolve"
}

expect_status 0 cpack --config "$build/CPackConfig.cmake" -B packages
prefix="$work/a moved prefix"
mkdir "$prefix"
tar -xzf packages/floodbench-*.tar.gz -C "$prefix" --strip-components=1
libraries=$(dirname "$(find "$prefix" -name libfloodbench.a)")
cp -R "$root/tests/package/consumer" .

check_contents
check_pkg_config
check_find_package C
check_find_package CXX
check_deb packages/floodbench_*.deb
check_command
