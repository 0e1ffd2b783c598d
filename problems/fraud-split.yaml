kind: split
title: The error rate misses a good split
skill: gini-decrease
question: |
  A node holds 400 auto claims, of which 100 are fraudulent and 300 are
  legitimate. A split divides them as follows.

    Child  Fraud  Legitimate
    Left      80         120
    Right     20         180

  Calculate the decrease in the Gini index, weighting each child by its share
  of the claims.
classes: [fraud, legitimate]
parent: [100, 300]
left: [80, 120]
right: [20, 180]
ask: gini.decrease
choices:
  A: 0.0225
  B: 0.0450
  C: 0.3300
  D: 0.3750
  E: 0.6600
expect:
  gini.decrease: 0.045
  choice: B
  gini.parent: 0.375
  gini.children: 0.33
  error.decrease: 0
  entropy.decrease: 0.0633
