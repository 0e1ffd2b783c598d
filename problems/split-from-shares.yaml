kind: split
title: A split given in percentages
skill: weighted-gini
question: |
  A split sends 30% of the drivers in a node to the left child and 70% to the
  right. In the left child, 40% of the drivers had a claim. In the right
  child, 10% did.

  Calculate the Gini index after the split, weighting each child by its share
  of the drivers.
measure: gini
classes: [claim, no claim]
left: {n: 30%, shares: [40%, 60%]}
right: {n: 70%, shares: [10%, 90%]}
ask: gini.children
choices:
  A: less than 0.30
  B: 0.30 to 0.35
  C: 0.35 to 0.40
  D: 0.40 to 0.45
  E: at least 0.45
expect:
  gini.children: 0.27
  choice: A
  gini.parent: 0.3078
  gini.decrease: 0.0378
