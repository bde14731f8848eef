cases:
  - name: random-1000
    generate: 1 1000
  - name: random-27000
    generate: 1 27000
