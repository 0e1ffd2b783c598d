kind: split
title: Decrease in RSS from sums
skill: rss-split
question: |
  A split divides 20 collision claims in two. The claim amounts y are in
  thousands.

    Child  Claims  Sum of y  Sum of y squared
    Left       12        48               250
    Right       8        80               900

  Calculate the decrease in the residual sum of squares (RSS).
left: {n: 12, sum: 48, sum_squares: 250}
right: {n: 8, sum: 80, sum_squares: 900}
ask: rss.decrease
choices:
  A: less than 100
  B: 100 to 120
  C: 120 to 140
  D: 140 to 160
  E: at least 160
expect:
  rss.decrease: 172.8
  choice: E
  rss.parent: 330.8
  rss.children: 158
