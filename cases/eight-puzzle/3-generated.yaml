cases:
  - name: random-depth-12
    generate: 1 12
