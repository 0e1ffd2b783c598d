kind: split
title: Weighted Gini index of two children
skill: weighted-gini
question: |
  A tree that predicts renewals splits 200 policies on whether the premium
  rose.

    Premium       Lapsed  Renewed
    Rose              24       16
    Did not rise      16      144

  Calculate the Gini index after the split, weighting each child by its share
  of the policies.
measure: gini
classes: [lapsed, renewed]
children:
  rose: [24, 16]
  did not rise: [16, 144]
ask: gini.children
choices:
  A: 0.12
  B: 0.24
  C: 0.33
  D: 0.42
  E: 0.66
expect:
  gini.children: 0.24
  choice: B
  gini.parent: 0.32
  gini.decrease: 0.08
