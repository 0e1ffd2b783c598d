kind: bag
title: Variance of a random forest
skill: forest-variance
question: |
  A random forest averages 20 trees to predict a loss reserve. Each tree's
  prediction has variance 50, and the predictions of any two trees have
  correlation 0.3.

  Calculate the variance of the forest's prediction.
rounds: 20
variance: 50
correlation: 0.3
ask: variance
choices:
  A: 1.75
  B: 2.50
  C: 15.00
  D: 16.75
  E: 17.50
expect:
  variance: 16.75
  choice: D
