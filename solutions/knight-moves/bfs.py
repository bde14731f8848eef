"""Breadth-first search of the whole board, once for each starting square."""
import sys

JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def distances(start):
    dist = {start: 0}
    queue = [start]
    for square in queue:
        for dx, dy in JUMPS:
            column, row = chr(ord(square[0]) + dx), chr(ord(square[1]) + dy)
            if "a" <= column <= "h" and "1" <= row <= "8" and column + row not in dist:
                dist[column + row] = dist[square] + 1
                queue.append(column + row)
    return dist


def main():
    squares = sys.stdin.read().split()
    starts, goals = squares[::2], squares[1::2]
    tables = {start: distances(start) for start in set(starts)}
    print("\n".join(f"To get from {a} to {b} takes {tables[a][b]} knight moves." for a, b in zip(starts, goals)))
    print("@count expanded", sum(map(len, tables.values())), file=sys.stderr)


main()
