defaults:
  time_limit: 1s
  memory_limit: 256MiB

# Every problem has Go solutions, so a machine with Go alone can judge them all.
languages:
  cpp: {optional: true}
  python: {optional: true, time_factor: 3}
