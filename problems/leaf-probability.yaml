kind: tree
title: A class probability from a leaf
skill: leaf-probability
question: |
  This tree classifies policies at renewal. Each leaf shows its training
  policies. Tenure is in years, and increase is the percentage rise in
  premium.

    tenure < 3
        increase < 10: 18 lapsed, 72 renewed
        increase >= 10: 39 lapsed, 21 renewed
    tenure >= 3
        bundled: 6 lapsed, 144 renewed
        not bundled: 15 lapsed, 85 renewed

  Estimate the probability of a lapse for a bundled policy with a tenure of 2
  years and an increase of 10.
classes: [lapsed, renewed]
tree:
  tenure < 3:
    increase < 10: [18, 72]
    increase >= 10: [39, 21]
  tenure >= 3:
    bundled = yes: [6, 144]
    else: [15, 85]
records:
  policy: {tenure: 2, increase: 10, bundled: yes}
ask: probability.policy.lapsed
choices:
  A: 0.04
  B: 0.20
  C: 0.35
  D: 0.38
  E: 0.65
expect:
  probability.policy.lapsed: 0.65
  choice: E
  prediction.policy: lapsed
  misclassified: 60
