// Breadth-first search from the start.
#include <algorithm>
#include <cstdio>

const int DX[] = {1, 2, 2, 1, -1, -2, -2, -1};
const int DY[] = {2, 1, -1, -2, -2, -1, 1, 2};
long long expanded;

int bfs(int start, int goal) {
    if (start == goal) return 0;
    int dist[64], queue[64], tail = 0;
    std::fill_n(dist, 64, -1);
    dist[queue[tail++] = start] = 0;
    for (int head = 0; head < tail; head++) {
        int from = queue[head];
        expanded++;
        for (int k = 0; k < 8; k++) {
            unsigned x = from % 8 + DX[k], y = from / 8 + DY[k];
            int to = y * 8 + x;
            if (x > 7 || y > 7 || dist[to] >= 0) continue;
            dist[queue[tail++] = to] = dist[from] + 1;
            if (to == goal) return dist[to];
        }
    }
    return -1;
}

int square(const char *name) { return (name[1] - '1') * 8 + name[0] - 'a'; }

int main() {
    char a[3], b[3];
    while (scanf("%2s %2s", a, b) == 2)
        printf("To get from %s to %s takes %d knight moves.\n", a, b, bfs(square(a), square(b)));
    fprintf(stderr, "@count expanded %lld\n", expanded);
}
