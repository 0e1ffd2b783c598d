kind: split
title: Information gain of a split
skill: information-gain
question: |
  A tree splits 100 homes on the age of the roof, to predict whether a storm
  led to a claim.

    Roof  Claim  No claim
    Old      30        10
    New      10        50

  Calculate the information gain: the entropy of the parent less the
  size-weighted entropy of the children. Use natural logarithms.
measure: entropy
classes: [claim, no claim]
children:
  old: [30, 10]
  new: [10, 50]
ask: entropy.decrease
choices:
  A: 0.077
  B: 0.155
  C: 0.167
  D: 0.178
  E: 0.256
expect:
  entropy.decrease: 0.1777
  choice: D
  entropy.parent: 0.6730
  entropy.children: 0.4953
