cases:
  - name: random-100
    generate: 1 100
  - name: random-1000
    generate: 6 1000
