cases:
  - name: random-depth-20
    generate: 1 20
  - name: random-depth-28
    generate: 2 28
