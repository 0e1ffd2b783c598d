kind: split
title: The best cutpoint for a regression tree
skill: best-cut
question: |
  A regression tree predicts the severity of a collision claim, in thousands,
  from the age of the car.

    Car age    1   3  5  7  9  11
    Severity  14  12  7  6  5   4

  Cutpoints lie midway between neighboring ages. Determine the cutpoint that
  gives the least residual sum of squares (RSS).
target: severity
data: |
  car age,severity
  1,14
  3,12
  5,7
  7,6
  9,5
  11,4
ask: car age.rss.cut
choices:
  A: 2
  B: 4
  C: 6
  D: 8
  E: 10
expect:
  car age.rss.cut: 4
  choice: B
  car age.rss.children: 7
  car age.rss.parent: 82
