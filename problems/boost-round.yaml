kind: boost
title: Two rounds of boosting
skill: boost-round
question: |
  A boosted model predicts wind losses, in thousands, from the age of the
  roof.

    Roof age  5  10  15  20
    Loss      2   6  14  22

  The model starts from a prediction of 0. Each round fits a tree with one
  split to the residuals, and adds it with a shrinkage parameter of 0.5.

  Calculate the sum of the squared residuals after two rounds.
shrinkage: 0.5
rounds: 2
target: loss
data: |
  roof age,loss
  5,2
  10,6
  15,14
  20,22
ask: rss.2
choices:
  A: less than 75
  B: 75 to 100
  C: 100 to 125
  D: 125 to 150
  E: at least 150
expect:
  rss.2: 63
  choice: A
  rss.1: 210
