#!/usr/bin/env bash
# Every relative link in the README and the manual leads to a file, and to a heading if it names one.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

anchors_of() {
    sed -n 's/^#\+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'
}

fence='```' links=0 broken=()
for page in "$root"/*.md "$root"/docs/*.md; do
    while read -r link; do
        links=$((links + 1))
        target=$(dirname "$page")/${link%%#*}
        [[ $link == '#'* ]] && target=$page
        if [[ ! -e $target ]]; then
            broken+=("${page##*/}: $link;")
        elif [[ $link == *'#'* ]] && ! grep -qxF -- "${link#*#}" < <(anchors_of "$target"); then
            broken+=("${page##*/}: $link;")
        fi
    done < <(sed "/^$fence/,/^$fence/d" "$page" | grep -oP '\]\(\K[^):]+(?=\))')
done
((links > 0)) || fail "no link was found"
((${#broken[@]} == 0)) || fail "broken links: ${broken[*]}"
