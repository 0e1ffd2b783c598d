kind: node
title: Error rate with three classes
skill: error-rate
question: |
  A leaf holds 80 workers compensation claims: 18 temporary disability, 52
  medical only and 10 permanent disability. The leaf predicts its most common
  class.

  Calculate the classification error rate of the leaf.
node: {temporary: 18, medical only: 52, permanent: 10}
ask: error
choices:
  A: 0.350
  B: 0.511
  C: 0.650
  D: 0.775
  E: 0.876
expect:
  error: 0.35
  choice: A
  gini: 0.5113
  entropy: 0.8756
