# Turns docs/command-line.md into the man page. It knows only the Markdown used there: headings,
# paragraphs, fenced blocks, two-column tables, code spans and links. Set `version` with -v.

function replace_all(text, old, new,    at, done) {
    while ((at = index(text, old)) > 0) {
        done = done substr(text, 1, at - 1) new
        text = substr(text, at + length(old))
    }
    return done text
}

function literal(text) {
    text = replace_all(replace_all(text, "\\", "\\e"), "-", "\\-")
    return "\\&" replace_all(text, "'", "\\(aq")
}

function prose(text,    link) {
    while (match(text, /\[[^]]*\]\([^)]*\)/)) {
        link = substr(text, RSTART + 1, RLENGTH - 1)
        text = substr(text, 1, RSTART - 1) replace_all(link, "](", " (docs/") \
            substr(text, RSTART + RLENGTH)
    }
    text = literal(replace_all(text, "\\|", "|"))
    while (match(text, /`[^`]*`/)) {
        text = substr(text, 1, RSTART - 1) "\\fB" substr(text, RSTART + 1, RLENGTH - 2) "\\fR" \
            substr(text, RSTART + RLENGTH)
    }
    return text
}

function start_paragraph() {
    if (after_blank && !after_heading) {
        print ".PP"
    }
    after_blank = after_heading = 0
}

/^```/ && fenced { print ".fi"; fenced = 0; next }
/^```sh/ { start_paragraph(); print "Example:" }
/^```/ { start_paragraph(); print ".nf"; fenced = 1; next }
fenced { print literal($0); next }
/^$/ { after_blank = 1; table_line = 0; next }

/^# / {
    print ".TH FLOODBENCH 1 \"\" \"floodbench " version "\" \"User Commands\"\n.nh\n.ad l"
    print ".SH NAME\nfloodbench \\- solvers and benchmarks for grid connectivity\n.SH DESCRIPTION"
}
/^## / { print ".SH " toupper(substr($0, 4)) }
/^### / { print ".SS " substr($0, 5) }
/^#/ { after_heading = 1; next }

/^\| / {
    if (++table_line > 2) {
        split(substr($0, 3, length($0) - 4), cells, / \| /)
        print ".TP\n" prose(cells[1]) "\n" prose(cells[2])
    }
    after_heading = 0
    next
}

{ start_paragraph(); print prose($0) }

END {
    print ".SH SEE ALSO\nThe pages named above are in share/doc/floodbench, under the installation prefix."
}
