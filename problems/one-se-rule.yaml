kind: prune
title: The one-standard-error rule
skill: one-se
question: |
  An actuary cross-validates five sizes of a tree that predicts claim
  severity.

    Leaves               2   3   4   6   9
    Mean squared error  96  68  66  64  72
    Standard error       9   8   6   5   7

  Determine the number of leaves that the one-standard-error rule selects.
cv: {2: 96, 3: 68, 4: 66, 6: 64, 9: 72}
se: {2: 9, 3: 8, 4: 6, 6: 5, 9: 7}
ask: one_se.leaves
choices:
  A: 2
  B: 3
  C: 4
  D: 6
  E: 9
expect:
  one_se.leaves: 3
  choice: B
  cv.leaves: 6
