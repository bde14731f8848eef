title: Knight moves on a large board
time_limit: 1s
memory_limit: 64MiB
generator: gen
sizes: [8, 16, 30, 60, 120, 300] # the side of the board
validator: validate
reference: bidirectional
expect:
  astar-inadmissible: WA
