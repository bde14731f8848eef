// Breadth-first search from the start. A board is its nine-digit number.
#include <cstdio>
#include <vector>

const int GOAL = 123804765, BOARDS = 362880;
const int UNIT[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
int seenIn[BOARDS];  // the last query that reached each board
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

int bfs(int start, int query) {
    if (start == GOAL) return 0;
    std::vector<int> level{start}, next;
    seenIn[cantor(start)] = query;
    for (int moves = 1; !level.empty(); moves++, level.swap(next), next.clear()) {
        for (int board : level) {
            expanded++;
            int gap = 0;
            for (int rest = board; rest % 10 != 0; rest /= 10) gap++;
            for (int cell : {gap + 3, gap - 3, gap % 3 < 2 ? gap + 1 : -1, gap % 3 > 0 ? gap - 1 : -1}) {
                if (cell < 0 || cell > 8) continue;
                int to = board + board / UNIT[cell] % 10 * (UNIT[gap] - UNIT[cell]);
                if (to == GOAL) return moves;
                int &seen = seenIn[cantor(to)];
                if (seen != query) next.push_back(to);
                seen = query;
            }
        }
    }
    return -1;
}

int main() {
    for (int board, query = 1; scanf("%d", &board) == 1; query++) printf("%d\n", bfs(board, query));
    fprintf(stderr, "@count expanded %lld\n", expanded);
}
