kind: score
title: Specificity of a lapse model
skill: specificity
question: |
  A random forest is tested on 250 policies, of which 50 lapsed. It predicts a
  lapse for 35 of the policies that lapsed, and for 30 of those that did not.
  A lapse is the positive class.

  Calculate the specificity of the forest.
confusion: {tp: 35, fp: 30, fn: 15, tn: 170}
ask: specificity
choices:
  A: 0.150
  B: 0.538
  C: 0.700
  D: 0.820
  E: 0.850
expect:
  specificity: 0.85
  choice: E
  sensitivity: 0.7
  precision: 0.5385
  accuracy: 0.82
