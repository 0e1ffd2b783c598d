kind: prune
title: Choosing a subtree for a given alpha
skill: cost-complexity
question: |
  Pruning a regression tree for medical costs gives five nested subtrees.

    Leaves    1    2    3    5    8
    RSS     840  560  430  340  295

  Determine the number of leaves in the subtree that cost-complexity pruning
  selects when alpha is 30.
alpha: 30
sizes: {1: 840, 2: 560, 3: 430, 5: 340, 8: 295}
ask: best.leaves
choices:
  A: 1
  B: 2
  C: 3
  D: 5
  E: 8
expect:
  best.leaves: 5
  choice: D
  best.cost: 490
  path.alpha: [0, 15, 45, 130, 280]
  path.leaves: [8, 5, 3, 2, 1]
