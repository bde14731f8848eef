cases:
  - name: sample
    input: |
      7
      cold warm
      cord
      card
      ward
      word
      worm
      bold
      wart
    output: 4
