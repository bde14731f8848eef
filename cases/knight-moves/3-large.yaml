cases:
  - name: random-20000
    generate: 1 20000
