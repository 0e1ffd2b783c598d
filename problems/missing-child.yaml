kind: split
title: Finding a child from its parent
skill: gini-decrease
question: |
  A node holds 500 injury claims, of which 120 were litigated. A split sends
  100 claims to the left child, and 80 of those were litigated. The other
  claims go to the right child.

  Calculate the decrease in the Gini index, weighting each child by its share
  of the claims.
measure: gini
classes: [litigated, not litigated]
parent: {n: 500, events: 120}
left: {n: 100, events: 80}
ask: gini.decrease
choices:
  A: 0.0728
  B: 0.0784
  C: 0.1148
  D: 0.1568
  E: 0.3648
expect:
  gini.decrease: 0.1568
  choice: D
  gini.parent: 0.3648
  gini.children: 0.208
