"""Breadth-first search from both ends, a level of the smaller frontier at a time."""
import sys

GOAL = b"123804765"
BESIDE = [(1, 3), (0, 2, 4), (1, 5), (0, 4, 6), (1, 3, 5, 7), (2, 4, 8), (3, 7), (4, 6, 8), (5, 7)]
# A move exchanges the digit 0 with a tile's digit, which one translation does.
SWAP = {tile: bytes.maketrans(b"0%c" % tile, b"%c0" % tile) for tile in b"12345678"}


def solve(start):
    """Return the fewest moves, or -1, and the number of boards expanded."""
    levels, seen = [{start}, {GOAL}], [{start}, {GOAL}]
    moves = expanded = 0
    while levels[0].isdisjoint(levels[1]):
        side = len(levels[1]) < len(levels[0])
        if not levels[side]:
            return -1, expanded
        expanded += len(levels[side])
        reached = {board.translate(SWAP[board[cell]]) for board in levels[side] for cell in BESIDE[board.index(b"0")]}
        levels[side] = reached - seen[side]
        seen[side] |= levels[side]
        moves += 1
    return moves, expanded


def main():
    total = 0
    for board in sys.stdin.buffer.read().split():
        moves, expanded = solve(board)
        print(moves)
        total += expanded
    print("@count expanded", total, file=sys.stderr)


main()
