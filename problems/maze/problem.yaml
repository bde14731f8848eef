title: Maze
time_limit: 1s
memory_limit: 256MiB
generator: gen
sizes: [8, 30, 60, 125, 250, 500, 1000] # rows and columns
validator: validate
reference: bidirectional
