title: Combination lock
time_limit: 1s
memory_limit: 256MiB
generator: gen
sizes: [1, 2, 3, 4, 5, 6] # dials
validator: validate
reference: bidirectional
