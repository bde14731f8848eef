title: Word ladder
time_limit: 1s
memory_limit: 128MiB
generator: gen
sizes: [8, 10, 35, 100, 330, 1000, 3000, 9000, 27000] # words, at about equal density
validator: validate
reference: bidirectional
expect:
  bidirectional-by-node: WA
