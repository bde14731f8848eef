cases:
  - name: same-word
    input: |
      0
      same same
    output: 0
  - name: one-change
    input: |
      0
      cat cut
    output: 1
  - name: one-letter
    input: |
      1
      a z
      m
    output: 1
  - name: no-ladder
    input: |
      2
      cat dog
      cot
      dig
    output: -1
  - name: repeated-words
    input: |
      5
      cat dog
      cot
      cat
      cot
      cog
      dog
    output: 3
  - name: longest-words
    input: |
      2
      zzzzzzzzzzzz azzzzzzzzzza
      zzzzzzzzzzza
      zzzzzazzzzzz
    output: 2
  # Changing a letter to the one in the goal is not always possible.
  - name: detour
    input: |
      4
      aa bb
      ac
      dc
      dd
      db
    output: 4
  # bidirectional-by-node answers 4.
  - name: first-meeting
    input: |
      6
      bca bab
      aca
      acb
      bac
      bcc
      cbc
      aab
    output: 3
