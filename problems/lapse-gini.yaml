kind: node
title: Gini index of a node
skill: gini
question: |
  A node of a tree that predicts lapses holds 60 term life policies. Of these,
  18 lapsed and 42 stayed in force.

  Calculate the Gini index of the node.
node: {lapsed: 18, in force: 42}
ask: gini
choices:
  A: 0.21
  B: 0.30
  C: 0.42
  D: 0.58
  E: 0.70
expect:
  gini: 0.42
  choice: C
  error: 0.3
  entropy: 0.6109
