kind: boost
title: The residual after three trees
skill: boost-residual
question: |
  A boosted model for claim severity starts from a prediction of 0 and has a
  shrinkage parameter of 0.1. For a training claim of 950, its first three
  trees give 800, 740 and 660 before shrinkage.

  Calculate this claim's residual, to which the fourth tree will be fitted.
shrinkage: 0.1
outputs: [800, 740, 660]
actual: 950
ask: residual
choices:
  A: -1250
  B: -730
  C: 10
  D: 220
  E: 730
expect:
  residual: 730
  choice: E
  prediction: 220
