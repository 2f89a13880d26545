#!/usr/bin/env bash
# The Python package installs from a wheel, made from its source archive, from a git URL and from a
# folder, and works with no checkout and no other floodbench. Arguments: a Python that has NumPy,
# SciPy and scikit-image; then, if there is one, a Python with NumPy and a setuptools before 61.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/package/origin.sh
source "$root/tests/package/origin.sh"

python=$1 old_python=${2:-}
# Builds are isolated as usual, but take their back end from the system's wheels.
export PIP_CONFIG_FILE=/dev/null PIP_NO_INDEX=1 PIP_FIND_LINKS=/usr/share/python-wheels \
    PIP_NO_CACHE_DIR=1
unset PYTHONPATH
# Only the wheel is compiled. The other installs find the same objects in the compiler's cache.
export CMAKE_ARGS=${quick_build[*]} TMPDIR=$work

# install_in FOLDER PYTHON ARGUMENT...
install_in() {
    "$2" -m venv --system-site-packages --without-pip "$1"
    expect_status 0 "$1/bin/python" -m pip install "${@:3}"
}

# check_install FOLDER TESTS
check_install() {
    local package module
    package=$("$1/bin/python" -c 'import floodbench; print(floodbench.__path__[0])')
    [[ $package == "$work/$1"/* ]] || fail "floodbench came from $package"
    [[ -f $package/py.typed && -f $package/_core.pyi ]] || fail "the types are not installed"
    module=("$package"/_core*.so)
    expect_status 0 nm --dynamic --defined-only "${module[@]}"
    expect_text out PyInit__core
    ! grep ' fb_' out || fail "the module exports the library's names"
    expect_status 0 readelf --dynamic "${module[@]}"
    expect_text out '[libc.so'
    ! grep NEEDED out | grep -vE '\[(libc|libm|libgomp|ld-linux.*)\.so' || fail "it needs those"
    expect_status 0 "$1/bin/python" -c 'import floodbench, importlib.metadata as installed
assert floodbench.__version__ == installed.version("floodbench")'
    expect_status 0 "$1/bin/python" -B -m unittest discover -s "$root/tests/python" -p "$2"
    echo "Python: installed $1, and its tests pass"
}

make_origin
expect_status 0 "$python" -m build --outdir dist origin
install_in from-a-wheel "$python" dist/floodbench-*.whl
install_in from-git "$python" "git+file://$work/origin"
if [[ $old_python ]]; then
    # Ubuntu 22.04's pip builds with the system's setuptools, even when it isolates the build.
    "$old_python" -c 'import setuptools; assert int(setuptools.__version__.split(".")[0]) < 61'
    install_in from-a-folder "$old_python" --no-build-isolation ./origin
else
    echo "SKIP: no Python with an old setuptools was given; the folder is built with the usual one"
    install_in from-a-folder "$python" ./origin
fi
rm -rf origin
check_install from-a-wheel '*_test.py'
check_install from-git manual_test.py
check_install from-a-folder manual_test.py
