kind: bag
title: Out-of-bag mean squared error
skill: out-of-bag
question: |
  Five bagged trees, T1 to T5, predict the severity of four training claims.
  The table gives each tree's prediction where the claim was out of bag. A
  dash means that the claim was in the tree's bootstrap sample.

    Claim  Actual  T1  T2  T3  T4  T5
    A          11   -   9  12   -   6
    B           5   4   -   -   8   -
    C          17   -   -  13  15   -
    D           7   8   6   -   -   -

  Calculate the out-of-bag mean squared error.
oob:
  A: [~, 9, 12, ~, 6]
  B: [4, ~, ~, 8, ~]
  C: [~, ~, 13, 15, ~]
  D: [8, 6, ~, ~, ~]
actual: {A: 11, B: 5, C: 17, D: 7}
ask: oob.error
choices:
  A: less than 4
  B: 4 to 6
  C: 6 to 8
  D: 8 to 10
  E: at least 10
expect:
  oob.error: 3.5
  choice: A
  oob.A: 9
  oob.B: 6
  oob.C: 14
