kind: score
title: Sensitivity of a fraud model
skill: sensitivity
question: |
  A tree is tested on 200 claims. Fraud is the positive class.

    Actual      Predicted fraud  Predicted legitimate
    Fraud                    36                    24
    Legitimate                9                   131

  Calculate the sensitivity of the tree.
confusion: {tp: 36, fp: 9, fn: 24, tn: 131}
ask: sensitivity
choices:
  A: 0.600
  B: 0.800
  C: 0.835
  D: 0.845
  E: 0.936
expect:
  sensitivity: 0.6
  choice: A
  specificity: 0.9357
  precision: 0.8
  accuracy: 0.835
