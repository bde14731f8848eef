cases:
  - name: sample
    input: |
      3
      000 192
      100
      090
      001
    output: 6
