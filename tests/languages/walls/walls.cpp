// walls, right only where ONLINE_JUDGE is defined.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

namespace {

std::vector<std::string> grid;
std::vector<std::vector<size_t>> region;
const size_t steps[] = {0, 1, 0, SIZE_MAX, 0}; // adding SIZE_MAX steps back

// NOLINTNEXTLINE(misc-no-recursion): it needs the judge's stack
size_t fill(size_t row, size_t col, size_t number) {
    if (grid[row][col] != '0' || region[row][col] != 0) {
        return 0;
    }
    region[row][col] = number;
    size_t size = 1;
    for (size_t side = 0; side < 4; side++) {
        size += fill(row + steps[side], col + steps[side + 1], number);
    }
    return size;
}

} // namespace

int main() {
    size_t rows = 0, cols = 0;
    std::cin >> rows >> cols;
#ifndef ONLINE_JUDGE
    std::cout << "debugging\n";
#endif
    grid.assign(rows + 2, std::string(cols + 2, '#'));
    region.assign(rows + 2, std::vector<size_t>(cols + 2));
    for (size_t row = 1; row <= rows; row++) {
        std::cin >> grid[row];
        grid[row] = "#" + grid[row] + "#";
    }
    std::vector<size_t> sizes{0};
    for (size_t row = 1; row <= rows; row++) {
        for (size_t col = 1; col <= cols; col++) {
            sizes.push_back(fill(row, col, sizes.size()));
        }
    }
    for (size_t row = 1; row <= rows; row++) {
        std::string line;
        for (size_t col = 1; col <= cols; col++) {
            size_t seen[4], room = 1;
            for (size_t side = 0; side < 4; side++) {
                seen[side] = region[row + steps[side]][col + steps[side + 1]];
                room += std::count(seen, seen + side, seen[side]) > 0 ? 0 : sizes[seen[side]];
            }
            line += static_cast<char>('0' + (grid[row][col] == '1' ? room % 10 : 0));
        }
        std::cout << line << '\n';
    }
}
