cases:
  - name: sample
    input: 283104765
    output: 4
