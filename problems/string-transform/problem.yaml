title: String transformation
time_limit: 1s
memory_limit: 125MiB
generator: gen
sizes: [4, 6, 8, 10, 12, 14, 16] # letters in the first string
validator: validate
reference: bidirectional
