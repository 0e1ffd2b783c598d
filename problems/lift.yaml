kind: score
title: Lift in the top quartile
skill: lift
question: |
  A boosted model predicts the losses of eight policies, each with one unit of
  exposure.

    Predicted  310  120  540  200  90  420  260  680
    Actual     350  150  500  100  50  300  250  700

  The policies are sorted by predicted loss into four groups of equal size. A
  group's lift is its mean actual loss divided by the mean actual loss of all
  the policies.

  Calculate the lift of the group with the highest predictions.
target: actual
predicted: predicted
bins: 4
data:
  predicted: [310, 120, 540, 200, 90, 420, 260, 680]
  actual: [350, 150, 500, 100, 50, 300, 250, 700]
ask: lift.4
choices:
  A: less than 1.25
  B: 1.25 to 1.45
  C: 1.45 to 1.65
  D: 1.65 to 1.85
  E: at least 1.85
expect:
  lift.4: 2
  choice: E
  lift.1: 0.3333
