# shellcheck shell=bash
# What the built command says about itself, a name to a line. Source it after harness.sh.

commands() {
    floodbench --help | sed -n 's/^  \([a-z]\+\) .*/\1/p'
}

# The options named anywhere on standard input, but for --help.
options_in() {
    { grep -oE -- '--[a-z][a-z-]*' || true; } | sed '/^--help$/d' | sort -u
}

# options_of COMMAND: those that its parser knows, as it lists them on meeting an unknown one.
options_of() {
    expect_status 2 floodbench "$1" --no-such-option
    expect_text err "the options are"
    sed 's/.*the options are//' err | options_in
}
