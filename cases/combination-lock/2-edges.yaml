cases:
  - name: already-open
    input: |
      0
      42 42
    output: 0
  - name: wraps-round
    input: |
      0
      09 90
    output: 2
  - name: long-way-round
    input: |
      1
      0 2
      1
    output: 8
  - name: start-shut-in
    input: |
      4
      00 55
      01
      09
      10
      90
    output: -1
  - name: goal-shut-in
    input: |
      8
      0000 5555
      4555
      6555
      5455
      5655
      5545
      5565
      5554
      5556
    output: -1
  - name: farthest
    input: |
      0
      00000 55555
    output: 25
