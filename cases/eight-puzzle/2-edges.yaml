cases:
  - name: solved
    input: 123804765
    output: 0
  - name: leading-zero
    input: 021345678
    output: 24
  - name: unsolvable
    input: 012345678
    output: -1
  - name: depths-1-to-20
    input: |
      103824765
      013824765
      123860754
      134802765
      813240765
      014832765
      142860753
      813725046
      104836752
      082173654
      142785306
      072163854
      124037685
      123547086
      273164508
      618253074
      671250843
      015873462
      374825106
      437102856
    output: |
      1
      2
      3
      4
      5
      6
      7
      8
      9
      10
      11
      12
      13
      14
      15
      16
      17
      18
      19
      20
  - name: depths-21-to-25
    input: |
      251740638
      623807415
      581034276
      215684370
      302581674
    output: |
      21
      22
      23
      24
      25
  - name: depths-26-to-29
    input: |
      870615342
      301527486
      318547062
      867125304
    output: |
      26
      27
      28
      29
  - name: farthest
    input: 057628341
    output: 30
  # A search that visited every board must leave nothing behind.
  - name: after-unsolvable
    input: |
      213804765
      123804765
      123840765
      283104765
    output: |
      -1
      0
      1
      4
