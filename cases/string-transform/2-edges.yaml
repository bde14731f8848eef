cases:
  - name: already-equal
    input: |
      abc abc
      a b
    output: 0
  - name: no-rules
    input: a b
    output: NO ANSWER!
  # A rule cannot be used backwards.
  - name: one-way
    input: |
      b a
      a b
    output: NO ANSWER!
  # The search from the goal must turn each rule round.
  - name: reversed-rules
    input: |
      a d
      a b
      a x
      a y
      b c
      c d
    output: 3
  # Only the second, overlapping occurrence works.
  - name: overlapping
    input: |
      aaa ab
      aa b
    output: 1
  - name: ten-steps
    input: |
      a aaaaaaaaaaa
      a aa
    output: 10
  - name: eleven-steps
    input: |
      a aaaaaaaaaaaa
      a aa
    output: NO ANSWER!
  - name: letter-case
    input: |
      aA bA
      A b
      a b
    output: 1
  # A string on the way may have more than 20 letters.
  - name: long-on-the-way
    input: |
      ax c
      a bbbbbbbbbbbbbbbbbbbb
      bx y
      bbbbbbbbbbbbbbbbbbby c
    output: 3
