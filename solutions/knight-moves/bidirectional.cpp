// Breadth-first search from both ends, a level of the smaller frontier at a time.
#include <algorithm>
#include <cstdio>

const int DX[] = {1, 2, 2, 1, -1, -2, -2, -1};
const int DY[] = {2, 1, -1, -2, -2, -1, 1, 2};
long long expanded;

struct Side {
    int dist[64], queue[64], head = 0, tail = 0;
    explicit Side(int root) {
        std::fill_n(dist, 64, -1);
        push(root, 0);
    }
    void push(int at, int moves) { dist[queue[tail++] = at] = moves; }
    int size() const { return tail - head; }
};

// Expands one level. Returns the distance if that meets the other side, or else 0.
int advance(Side &own, const Side &other) {
    for (int left = own.size(); left > 0; left--) {
        int from = own.queue[own.head++];
        expanded++;
        for (int k = 0; k < 8; k++) {
            unsigned x = from % 8 + DX[k], y = from / 8 + DY[k];
            int to = y * 8 + x;
            if (x > 7 || y > 7 || own.dist[to] >= 0) continue;
            own.push(to, own.dist[from] + 1);
            if (other.dist[to] >= 0) return own.dist[to] + other.dist[to];
        }
    }
    return 0;
}

int square(const char *name) { return (name[1] - '1') * 8 + name[0] - 'a'; }

int main() {
    char a[3], b[3];
    while (scanf("%2s %2s", a, b) == 2) {
        Side front(square(a)), back(square(b));
        int moves = 0;
        // A knight can reach every square, so the sides always meet.
        while (moves == 0 && square(a) != square(b))
            moves = back.size() < front.size() ? advance(back, front) : advance(front, back);
        printf("To get from %s to %s takes %d knight moves.\n", a, b, moves);
    }
    fprintf(stderr, "@count expanded %lld\n", expanded);
}
