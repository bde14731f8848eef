cases:
  - name: sample
    input: |
      3
      8
      0 0
      7 0
      100
      0 0
      30 50
      10
      1 1
      1 1
    output: |
      5
      28
      0
