kind: prune
title: Pruning a classification tree
skill: cost-complexity
question: |
  This tree classifies 140 claims. Each leaf shows its training claims.
  Amounts are in thousands, and delays in days.

    amount < 10
        delay < 30: 4 fraud, 56 legitimate
        delay >= 30: 12 fraud, 8 legitimate
    amount >= 10
        a witness: 5 fraud, 15 legitimate
        no witness: 36 fraud, 4 legitimate

  The cost of a subtree is the number of claims that it misclassifies, plus 6
  for each leaf. Calculate the least cost of any subtree.
alpha: 6
classes: [fraud, legitimate]
tree:
  amount < 10:
    delay < 30: [4, 56]
    delay >= 30: [12, 8]
  amount >= 10:
    witness = yes: [5, 15]
    else: [36, 4]
ask: best.cost
choices:
  A: 21
  B: 37
  C: 43
  D: 45
  E: 47
expect:
  best.cost: 43
  choice: C
  best.leaves: 3
  path.alpha: [0, 4, 10, 22]
  path.leaves: [4, 3, 2, 1]
