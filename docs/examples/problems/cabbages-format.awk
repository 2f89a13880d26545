# Lists the cabbages of each field as "x y", in a random order. Refuses a field that has none.
BEGIN { srand(seed) }
NR == 1 { print; next }
NF == 2 { cols = $1; rows = $2; y = count = 0; next }
{
    for (x = 0; x < cols; x++) {
        if (substr($0, x + 1, 1) == "#") {
            place = int(rand() * ++count)
            list[count - 1] = list[place]
            list[place] = x " " y
        }
    }
}
++y == rows {
    if (count == 0) exit 1
    print cols, rows, count
    for (i = 0; i < count; i++) print list[i]
}
