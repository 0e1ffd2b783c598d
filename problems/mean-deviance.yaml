kind: tree
title: Residual mean deviance
skill: mean-deviance
question: |
  A classification tree is fitted to 40 claims. Each leaf shows its claims.
  Amounts are in thousands.

    amount < 5: 2 fraud, 18 legitimate
    amount >= 5
        a witness: 4 fraud, 6 legitimate
        no witness: 8 fraud, 2 legitimate

  Calculate the residual mean deviance of the tree.
measure: deviance
classes: [fraud, legitimate]
tree:
  amount < 5: [2, 18]
  amount >= 5:
    witness = yes: [4, 6]
    else: [8, 2]
ask: deviance.mean
choices:
  A: 0.493
  B: 0.912
  C: 0.960
  D: 0.986
  E: 1.422
expect:
  deviance.mean: 0.9857
  choice: D
  deviance.sum: 36.4716
  leaves: 3
