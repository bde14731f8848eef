title: Eight-puzzle
time_limit: 500ms
memory_limit: 128MiB
generator: gen
sizes: [6, 8, 10, 12, 14, 16, 18] # moves; beyond these the boards start to run out
validator: validate
reference: bidirectional
expect:
  bfs: TLE
  bfs.cpp: TLE
  bidirectional.py: [AC, TLE]
