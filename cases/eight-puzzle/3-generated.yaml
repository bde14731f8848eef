cases:
  - name: random-depth-16
    generate: 1 16
