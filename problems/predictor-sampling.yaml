kind: bag
title: Sampling predictors in a random forest
skill: predictor-sampling
question: |
  A random forest for auto losses has 25 predictors, one of which is
  territory. At each split it draws 5 of them at random, without replacement,
  as candidates.

  Calculate the probability that territory is not a candidate at a given
  split.
p: 25
mtry: 5
ask: excluded
choices:
  A: 0.200
  B: 0.360
  C: 0.800
  D: 0.815
  E: 0.960
expect:
  excluded: 0.8
  choice: C
