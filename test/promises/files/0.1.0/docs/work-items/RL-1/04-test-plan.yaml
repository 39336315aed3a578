type: test-plan
item: RL-1
status: ready
version: 1
cases:
  - { id: TC-1, level: unit, covers: [AC-1] }
