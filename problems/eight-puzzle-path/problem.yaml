title: Eight-puzzle, with the moves
time_limit: 1s
memory_limit: 64MiB
generator: gen
sizes: [6, 8, 10, 12, 14, 16, 18] # moves
validator: validate
reference: bidirectional
checker: check
