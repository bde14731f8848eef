cases:
  - name: random-8
    generate: 3 8
  - name: random-12
    generate: 8 12
  - name: random-16
    generate: 3 16
