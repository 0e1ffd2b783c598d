kind: score
title: Gini index from a Lorenz curve
skill: lorenz-gini
question: |
  A tree predicts a loss rate for each of four groups of policies. The table
  also gives their exposures and actual losses in a test set.

    Predicted rate  Exposure  Actual loss
                80        20        1,400
                40        40        1,000
               150        10        1,400
                60        30        1,200

  The Lorenz curve plots the cumulative share of loss against the cumulative
  share of exposure, from the lowest predicted rate to the highest, and joins
  the points with straight lines.

  Calculate the Gini index: twice the area between the curve and the diagonal.
target: loss
predicted: rate
exposure: exposure
data: |
  rate,exposure,loss
  80,20,1400
  40,40,1000
  150,10,1400
  60,30,1200
ask: lorenz_gini
choices:
  A: less than 0.10
  B: 0.10 to 0.20
  C: 0.20 to 0.30
  D: 0.30 to 0.40
  E: at least 0.40
expect:
  lorenz_gini: 0.324
  choice: D
