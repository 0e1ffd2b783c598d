kind: grow
title: Growing a regression tree two levels
skill: greedy-tree
question: |
  The table gives eight drivers' ages, license points and claim costs. Costs
  are in hundreds.

    Age  Points  Cost
     20       0    14
     20       4    20
     30       0    12
     30       4    18
     40       0     6
     40       4     8
     50       0     3
     50       4     3

  A regression tree for cost is grown by recursive binary splitting: the root
  is split, and then each of its children. Cutpoints lie midway between
  neighboring values.

  Calculate the prediction for a driver aged 28 with 4 points.
target: cost
max_depth: 2
data: |
  age,points,cost
  20,0,14
  20,4,20
  30,0,12
  30,4,18
  40,0,6
  40,4,8
  50,0,3
  50,4,3
records:
  driver: {age: 28, points: 4}
ask: prediction.driver
choices:
  A: less than 12.5
  B: 12.5 to 15.0
  C: 15.0 to 17.5
  D: 17.5 to 20.0
  E: at least 20.0
expect:
  prediction.driver: 19
  choice: D
  leaves: 4
  rss.sum: 6
