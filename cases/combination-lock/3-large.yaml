cases:
  - name: random-4
    generate: 1 4
  - name: random-6
    generate: 5 6
