// Breadth-first search from both ends, a level of the smaller frontier at a time.
// A board is its nine-digit number.
#include <cstdio>
#include <vector>

const int GOAL = 123804765, BOARDS = 362880;
const int UNIT[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
int owner[BOARDS];  // 2 * query + side, of the last search that reached each board
long long expanded;

// The board's rank among permutations (Cantor expansion).
int cantor(unsigned board) {
    int rank = 0;
    unsigned long long smaller = 0x876543210;  // hex digit t: unused tiles below t
    for (int left = 9; left > 1; left--, board /= 10) {
        int shift = board % 10 * 4;
        rank = rank * left + (smaller >> shift & 15);
        smaller -= 0x111111110ULL << shift;
    }
    return rank;
}

// Replaces a level by the next. Returns whether that meets the other side.
bool advance(std::vector<int> &level, int mark) {
    std::vector<int> next;
    for (int board : level) {
        expanded++;
        int gap = 0;
        for (int rest = board; rest % 10 != 0; rest /= 10) gap++;
        for (int cell : {gap + 3, gap - 3, gap % 3 < 2 ? gap + 1 : -1, gap % 3 > 0 ? gap - 1 : -1}) {
            if (cell < 0 || cell > 8) continue;
            int to = board + board / UNIT[cell] % 10 * (UNIT[gap] - UNIT[cell]);
            int &seen = owner[cantor(to)];
            if (seen == (mark ^ 1)) return true;
            if (seen != mark) next.push_back(to);
            seen = mark;
        }
    }
    level.swap(next);
    return false;
}

int solve(int start, int query) {
    if (start == GOAL) return 0;
    std::vector<int> level[2] = {{start}, {GOAL}};
    owner[cantor(start)] = 2 * query;
    owner[cantor(GOAL)] = 2 * query + 1;
    for (int moves = 1; !level[0].empty() && !level[1].empty(); moves++) {
        int side = level[1].size() < level[0].size();
        if (advance(level[side], 2 * query + side)) return moves;
    }
    return -1;
}

int main() {
    for (int board, query = 1; scanf("%d", &board) == 1; query++) printf("%d\n", solve(board, query));
    fprintf(stderr, "@count expanded %lld\n", expanded);
}
