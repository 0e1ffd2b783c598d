kind: node
title: RSS from a sum and a sum of squares
skill: rss
question: |
  A leaf of a regression tree holds 12 hail claims. Their amounts, in
  thousands, add up to 90, and the squares of the amounts add up to 820.

  Calculate the residual sum of squares (RSS) of the leaf.
node: {n: 12, sum: 90, sum_squares: 820}
ask: rss
choices:
  A: less than 40
  B: 40 to 70
  C: 70 to 100
  D: 100 to 130
  E: at least 130
expect:
  rss: 145
  choice: E
  mean: 7.5
