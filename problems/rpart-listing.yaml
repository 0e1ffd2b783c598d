kind: tree
title: Reading an rpart listing
skill: leaf-probability
question: |
  An actuary uses rpart to predict whether a claim is litigated (no or yes)
  from its amount, in thousands, and its reporting delay, in days. R prints
  this tree.

    n= 400

    node), split, n, loss, yval, (yprob)
          * denotes terminal node

    1) root 400 120 no (0.700 0.300)
      2) amount< 15 250 40 no (0.840 0.160) *
      3) amount>=15 150 70 yes (0.467 0.533)
        6) delay< 30 50 10 no (0.800 0.200) *
        7) delay>=30 100 30 yes (0.300 0.700) *

  Estimate the probability that a claim with an amount of 22 and a delay of 12
  is litigated.
tree: |
  n= 400

  node), split, n, loss, yval, (yprob)
        * denotes terminal node

  1) root 400 120 no (0.700 0.300)
    2) amount< 15 250 40 no (0.840 0.160) *
    3) amount>=15 150 70 yes (0.467 0.533)
      6) delay< 30 50 10 no (0.800 0.200) *
      7) delay>=30 100 30 yes (0.300 0.700) *
records:
  claim: {amount: 22, delay: 12}
ask: probability.claim.yes
choices:
  A: 0.160
  B: 0.200
  C: 0.533
  D: 0.700
  E: 0.800
expect:
  probability.claim.yes: 0.2
  choice: B
  prediction.claim: no
  leaves: 3
  misclassified: 80
