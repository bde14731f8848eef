title: Knight moves
time_limit: 1s
memory_limit: 64MiB
generator: gen
sizes: [100, 1000, 3000, 10000, 30000, 100000] # pairs of squares
validator: validate
reference: bidirectional
