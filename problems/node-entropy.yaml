kind: node
title: Entropy of a node
skill: entropy
question: |
  A node holds 80 liability claims: 12 went to court and 68 were settled.

  Calculate the entropy of the node, using natural logarithms.
node: {court: 12, settled: 68}
ask: entropy
choices:
  A: less than 0.45
  B: 0.45 to 0.55
  C: 0.55 to 0.65
  D: 0.65 to 0.75
  E: at least 0.75
expect:
  entropy: 0.4227
  choice: A
  gini: 0.255
  error: 0.15
