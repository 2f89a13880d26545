# shellcheck shell=bash
# Bash completion for floodbench. It asks the program for its commands, options and names, and
# falls back on file names.

# _floodbench_names PROGRAM ARGUMENT...: the first word of each line of `list`.
_floodbench_names() {
    "$1" list "${@:2}" 2>/dev/null | cut -d ' ' -f 1
}

# _floodbench_value OPTION USAGE: how the help names the option's value; nothing for a flag.
_floodbench_value() {
    [[ $2 =~ $'\n  '"$1 "([^[:space:]]+) ]] && echo "${BASH_REMATCH[1]}"
}

# _floodbench_candidates PROGRAM WORD...: what may follow. The last word is the one being typed.
_floodbench_candidates() {
    local program=$1 command=$2 current=${*: -1}
    if (($# == 2)) || [[ $command == help ]]; then
        "$program" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p'
        printf '%s\n' --help --version
        return
    fi

    local usage word value wants_value='' operands=() problem=()
    usage=$("$program" "$command" --help 2>/dev/null)
    for word in "${@:3:$#-3}"; do
        if [[ $word == -- ]]; then
            return
        elif [[ $word == = ]]; then
            continue
        elif [[ $wants_value ]]; then
            wants_value=''
        elif [[ $word == --* ]] && value=$(_floodbench_value "$word" "$usage"); then
            wants_value=$word
        elif [[ $word != --* ]]; then
            operands+=("$word")
        fi
    done

    if [[ $wants_value ]]; then
        # The problem is the first operand, but for compare's two runs before it.
        problem=("${operands[@]:0:1}")
        [[ $command == compare ]] && problem=("${operands[@]:2:1}")
        case $wants_value:$value in
        *:[[:lower:][:digit:]]*'|'*) tr '|,' '\n' <<<"$value" ;;
        --variant:* | --baseline:*) _floodbench_names "$program" variants "${problem[@]}" ;;
        --pattern:*) _floodbench_names "$program" patterns "${problem[@]}" ;;
        # An unknown name is answered with the known ones.
        --isa:*) { "$program" solve --isa '?' 2>&1 || true; } | sed 's/.* are //; s/, /\n/g' ;;
        esac
    elif [[ $current == -* ]]; then
        sed -n 's/^  \(--[a-z-]\+\).*/\1/p' <<<"$usage"
        echo --help
    else
        case $command:${#operands[@]} in
        list:0) printf '%s\n' problems variants patterns ;;
        report:* | compare:0) ;;
        list:1 | compare:2 | *:0) _floodbench_names "$program" problems ;;
        esac
    fi
}

_floodbench() {
    local words=("${COMP_WORDS[@]:1:COMP_CWORD}") program=${COMP_WORDS[0]/#\~/$HOME}
    # Bash makes a word of the = in --option=value.
    [[ ${words[-1]} == = ]] && words+=("")
    # In a list, only the item after the last comma is completed.
    local item=${words[-1]##*,} candidate
    local earlier=${words[-1]%"$item"}
    COMPREPLY=()
    while read -r candidate; do
        [[ $candidate == "$item"* ]] && COMPREPLY+=("$earlier$candidate")
    done < <(_floodbench_candidates "$program" "${words[@]}" 2>/dev/null | sort -u)
    return 0
}

complete -o default -F _floodbench floodbench
