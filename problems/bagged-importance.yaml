kind: importance
title: Importance over three bagged trees
skill: mean-importance
question: |
  Three bagged trees classify claims as fraudulent or legitimate. The table
  gives each predictor's total decrease in the Gini index in each tree. A 0
  means that the tree does not split on the predictor.

    Predictor       Tree 1  Tree 2  Tree 3
    Prior claims     0.060   0.052   0.018
    Claim amount     0.025       0   0.041
    Days to report       0   0.030   0.012

  Calculate the importance of Claim amount, as its mean decrease in the Gini
  index.
trees:
  - {Prior claims: 0.060, Claim amount: 0.025}
  - {Prior claims: 0.052, Claim amount: 0, Days to report: 0.030}
  - {Prior claims: 0.018, Claim amount: 0.041, Days to report: 0.012}
ask: mean.Claim amount
choices:
  A: 0.022
  B: 0.033
  C: 0.043
  D: 0.066
  E: 0.291
expect:
  mean.Claim amount: 0.022
  choice: A
  mean.Prior claims: 0.0433
  mean.Days to report: 0.014
  relative.Claim amount: 50.7692
  ranking: [Prior claims, Claim amount, Days to report]
