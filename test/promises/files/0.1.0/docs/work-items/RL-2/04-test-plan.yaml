type: test-plan
item: RL-2
status: ready
version: 1
cases:
  - { id: TC-1, level: unit, covers: [AC-1] }
