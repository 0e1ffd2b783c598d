kind: split
title: Information gain from known entropies
skill: information-gain
question: |
  A split divides 150 disability claims in two. The entropies below use
  natural logarithms.

    Node         Claims  Entropy
    Parent          150    0.641
    Left child       90    0.693
    Right child      60    0.325

  Calculate the information gain, weighting each child by its share of the
  claims.
measure: entropy
parent: {n: 150, impurity: 0.641}
left: {n: 90, impurity: 0.693}
right: {n: 60, impurity: 0.325}
ask: entropy.decrease
choices:
  A: less than 0.08
  B: 0.08 to 0.11
  C: 0.11 to 0.14
  D: 0.14 to 0.17
  E: at least 0.17
expect:
  entropy.decrease: 0.0952
  choice: B
  entropy.children: 0.5458
