cases:
  - name: random-30
    generate: 1 30
  - name: random-300
    generate: 1 300
