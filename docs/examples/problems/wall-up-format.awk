# k must be below the number of open cells. The header gives it as a percentage of its range.
NR == 1 { size = $1 " " $2; percent = $3; next }
{ line[NR] = $0; open += gsub(/\./, ".") }
END {
    print size, int((open - 1) * percent / 100)
    for (i = 2; i <= NR; i++) print line[i]
}
