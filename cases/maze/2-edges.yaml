cases:
  - name: adjacent
    input: |
      1 2
      SG
    output: 1
  - name: one-column
    input: |
      4 1
      G
      .
      .
      S
    output: 3
  - name: walled-off
    input: |
      3 5
      S.#..
      ..#..
      ..#.G
    output: -1
  - name: no-diagonal-steps
    input: |
      2 2
      S#
      #G
    output: -1
  - name: no-wrapping
    input: |
      2 3
      .#S
      G#.
    output: -1
  - name: open
    input: |
      4 6
      S.....
      ......
      ......
      .....G
    output: 8
  # The way to the goal starts by leaving it.
  - name: away-first
    input: |
      5 7
      .......
      .####.#
      ...S#G#
      .######
      .......
    output: 12
