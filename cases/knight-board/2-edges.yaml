cases:
  - name: smallest-board
    input: |
      3
      4
      0 0
      0 3
      4
      0 0
      3 3
      4
      1 1
      2 2
    output: |
      5
      2
      2
  - name: corner
    input: |
      1
      300
      299 299
      298 298
    output: 4
  - name: far-corners
    input: |
      2
      300
      0 0
      299 299
      300
      0 299
      299 299
    output: |
      200
      151
  - name: large-then-small
    input: |
      2
      300
      0 0
      150 150
      5
      0 0
      4 4
    output: |
      100
      4
  # astar-inadmissible answers 11.
  - name: overestimate
    input: |
      1
      20
      18 0
      0 9
    output: 9
