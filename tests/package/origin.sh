# shellcheck shell=bash
# Source it after harness.sh.

# These tests are not about the kernels. Paths below the work folder, which is new each time, are
# kept out of the compiler cache's keys.
# shellcheck disable=SC2034
quick_build=(-DFLOODBENCH_PORTABLE_ONLY=ON -DFLOODBENCH_FORCE_INLINE=OFF)
export CMAKE_C_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=${work:?} CCACHE_NOHASHDIR=1

# Makes ./origin, a repository of the checkout's files as they stand, committed or not.
make_origin() {
    git init --quiet --initial-branch=main origin
    git -C "${root:?}" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" --null --files-from=- --ignore-failed-read -cf - | tar -C origin -xf -
    git -C origin add --all
    git -C origin -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet -m test
}
