cases:
  - name: random-8
    generate: 3 8
  - name: random-16
    generate: 3 16
  - name: random-16-deep
    generate: 8 16
