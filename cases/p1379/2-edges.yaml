cases:
  - name: solved
    input: 123804765
    output: 0
  - name: one-move
    input: 103824765
    output: 1
  - name: depth-5
    input: 813240765
    output: 5
  - name: depth-10
    input: 082173654
    output: 10
  - name: depth-15
    input: 273164508
    output: 15
  - name: depth-20
    input: 437102856
    output: 20
  - name: leading-zero
    input: 021345678
    output: 24
  - name: depth-27
    input: 301527486
    output: 27
  - name: farthest
    input: 057628341
    output: 30
