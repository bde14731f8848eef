title: Eight-puzzle, one board (Luogu P1379)
time_limit: 1s
memory_limit: 125MiB
generator: gen
sizes: [8, 10, 12, 14, 16, 18, 20] # moves
validator: validate
reference: bidirectional
