cases:
  - name: random-depth-22
    generate: 1 22
