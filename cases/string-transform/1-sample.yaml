cases:
  - name: sample
    input: |
      abcd xyz
      abc xu
      ud y
      y yz
    output: 3
