kind: node
title: Entropy in bits, with three classes
skill: entropy
question: |
  An underwriter placed the 40 applicants in a node in three classes: 20
  preferred, 12 standard and 8 substandard.

  Calculate the entropy of the node in bits, that is, with logarithms to base
  2.
base: 2
node: {preferred: 20, standard: 12, substandard: 8}
ask: entropy
choices:
  A: -1.49
  B: 0.45
  C: 0.62
  D: 1.03
  E: 1.49
expect:
  entropy: 1.4855
  choice: E
  gini: 0.62
  error: 0.5
