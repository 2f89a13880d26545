# shellcheck shell=bash
# Shared by the scripts: enters the checkout, installs packages and builds.
set -euo pipefail
cd "$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"

build=${FLOODBENCH_BUILD:-build}
jobs=$(getconf _NPROCESSORS_ONLN)

# Debian's names. PACKAGE:COMMAND is also satisfied by that command, wherever it came from.
# shellcheck disable=SC2034
{
    build_packages=(gcc:cc g++:c++ libc6-dev make:make cmake:cmake pkg-config:pkg-config
        libglib2.0-dev libbenchmark-dev libjansson-dev libpng-dev hyperfine:hyperfine
        lowdown:lowdown zlib1g-dev libtiff-dev libjpeg-dev libgif-dev libexif-dev
        libgdk-pixbuf-2.0-dev libpango1.0-dev)
    peer_packages=(libopencv-imgproc-dev)
    test_packages=(libcmocka-dev python3:python3 binutils:nm procps:pgrep valgrind
        poppler-utils:pdftotext parallel:parallel)
    python_packages=(python3-dev python3-numpy python3-scipy python3-skimage python3-pandas
        python3-pil python3-tifffile python3-dask python3-distributed python3-zarr)
    # Those are installed for the system's Python, which need not be the first on PATH.
    python=${PYTHON:-$(PATH=/usr/bin:$PATH command -v python3 || echo /usr/bin/python3)}
    with_python=(-DFLOODBENCH_PYTHON=ON "-DPython_EXECUTABLE=$python")
    clang_packages=(clang:clang libomp-dev libclang-rt-dev ninja-build:ninja)
    if [[ $(uname -m) == aarch64 ]]; then
        other_machine=x86_64
        cross_packages=(gcc-x86-64-linux-gnu libc6-dev-amd64-cross)
    else
        other_machine=aarch64
        cross_packages=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
    fi
    lint_packages=("${build_packages[@]}" "${test_packages[@]}" "${peer_packages[@]}"
        "${python_packages[@]}" "${clang_packages[@]}" "${cross_packages[@]}" git:git
        clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck python3-flake8 mypy)
}

say() {
    echo "floodbench: $*" >&2
}

has_command() {
    command -v "$1" >/dev/null
}

has_package() {
    [[ $1 == *:* ]] && has_command "${1#*:}" && return
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "${1%:*}" 2>&1) =~ (^|$'\n')installed ]]
}

# install_packages PACKAGE[:COMMAND]...: installs those that are missing, and says so.
install_packages() {
    local package missing=() as_root=()
    for package; do
        has_package "$package" || missing+=("${package%:*}")
    done
    ((${#missing[@]})) || return 0

    if ! has_command apt-get; then
        say "this is not Debian or Ubuntu, so nothing is installed for you."
        say "make sure that you have your system's equivalents of: ${missing[*]}"
        has_command cmake && has_command cc && return
        exit 3
    fi
    if [[ $(id -u) != 0 ]]; then
        if ! has_command sudo; then
            say "packages are missing and there is no sudo. As root, run:"
            say "apt-get update && apt-get install ${missing[*]}"
            exit 3
        fi
        as_root=(sudo)
    fi
    say "installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq >&2 || say "some package lists could not be updated"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-remove \
        --no-install-recommends -o Dpkg::Use-Pty=0 "${missing[@]}" >/dev/null || {
        say "could not install ${missing[*]}"
        exit 3
    }
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 3
    }
}

# build_floodbench TARGET [CMAKE-OPTION]...: an optimised build in $build.
build_floodbench() {
    say "building in $build"
    quietly cmake -S . -B "$build" -DCMAKE_BUILD_TYPE=Release "${@:2}"
    quietly cmake --build "$build" --parallel "$jobs" --target "$1"
}
