# Arranges docs/command-line.md as a man page's Markdown: a NAME section, headings one level up,
# and definition lists for two-column tables, which a terminal is too narrow for.
1c\
# NAME\
\
floodbench - solvers and benchmarks for grid connectivity\
\
# DESCRIPTION
s/^## (.*)/# \U\1/
s/^### /## /
/^<!--/d
/^\| [a-z]+ \| meaning \|$/d
/^\| --- /d
s/^\| (.*) \| (.*) \|$/**\1**\n: \2\n/
s/\\\|/|/g
s|\[([a-z-]+\.md)\]\(\1\)|`docs/\1`|g
s|\]\(([a-z-]+\.md)|](docs/\1|g
$a\
\
# SEE ALSO\
\
The pages named above are in share/doc/floodbench, under the installation prefix.
