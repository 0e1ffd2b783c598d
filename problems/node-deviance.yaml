kind: node
title: Deviance of a node
skill: deviance
question: |
  A node of a classification tree holds 30 closed claims. Six were later
  reopened and 24 stayed closed.

  Calculate the deviance of the node.
measure: deviance
node: {reopened: 6, closed: 24}
ask: deviance
choices:
  A: -30.02
  B: 1.00
  C: 15.01
  D: 30.02
  E: 43.32
expect:
  deviance: 30.0241
  choice: D
