cases:
  - name: same-square
    input: d4 d4
    output: To get from d4 to d4 takes 0 knight moves.
  # "moves" stays plural.
  - name: one-move
    input: g1 f3
    output: To get from g1 to f3 takes 1 knight moves.
  # The edge makes a diagonal step cost four moves, not two.
  - name: corners
    input: |
      a1 b2
      h1 g2
      a8 b7
      h8 g7
      a8 h1
    output: |
      To get from a1 to b2 takes 4 knight moves.
      To get from h1 to g2 takes 4 knight moves.
      To get from a8 to b7 takes 4 knight moves.
      To get from h8 to g7 takes 4 knight moves.
      To get from a8 to h1 takes 6 knight moves.
