kind: node
title: Gini index from shares
skill: gini
question: |
  A tree classifies homeowners claims by cause. The claims in one leaf divide
  as follows.

    Cause  Water  Wind  Theft  Fire
    Share    55%   25%    15%    5%

  Calculate the Gini index of the leaf.
classes: [water, wind, theft, fire]
node: {shares: [55%, 25%, 15%, 5%]}
ask: gini
choices:
  A: 0.39
  B: 0.45
  C: 0.55
  D: 0.61
  E: 1.11
expect:
  gini: 0.61
  choice: D
  error: 0.45
  entropy: 1.1097
