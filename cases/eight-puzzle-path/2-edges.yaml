cases:
  - name: solved
    input: 1 2 3 4 5 6 7 8 x
    output: ""
  - name: one-move
    input: 1 2 3 4 5 x 7 8 6
    output: d
  - name: several-spaces
    input: x  1  3   4  2  5   7  8  6
    output: rdrd
  - name: unsolvable
    input: 1 2 3 4 5 6 8 7 x
    output: unsolvable
  - name: farthest
    input: 8 6 7 2 5 4 3 x 1
    output: uulddrruuldldrruuldldrruullddrr
