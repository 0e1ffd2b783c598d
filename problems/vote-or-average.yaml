kind: bag
title: Majority vote against mean probability
skill: mean-probability
question: |
  Seven bagged trees each estimate the probability that one claim is
  fraudulent.

    0.05  0.10  0.15  0.55  0.60  0.60  0.75

  One analyst classifies the claim by majority vote, and another by averaging
  the probabilities. Both use a threshold of 0.5.

  Calculate the probability of fraud that the second analyst compares with the
  threshold.
classes: [fraud, legitimate]
probabilities: [0.05, 0.10, 0.15, 0.55, 0.60, 0.60, 0.75]
ask: mean
choices:
  A: 0.400
  B: 0.429
  C: 0.550
  D: 0.571
  E: 0.600
expect:
  mean: 0.4
  choice: A
  vote: fraud
  average: legitimate
