kind: node
title: RSS of a leaf
skill: rss
question: |
  Five claims fall in one leaf of a regression tree. Their amounts, in
  thousands, are 4, 7, 9, 12 and 18.

  Calculate the residual sum of squares (RSS) of the leaf.
node: {values: [4, 7, 9, 12, 18]}
ask: rss
choices:
  A: 22.8
  B: 28.5
  C: 114.0
  D: 142.5
  E: 614.0
expect:
  rss: 114
  choice: C
  mean: 10
