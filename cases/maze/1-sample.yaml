cases:
  - name: sample
    input: |
      5 7
      S..#...
      .#.#.#.
      .#...#.
      .####..
      ...#..G
    output: 14
