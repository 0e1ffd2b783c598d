kind: bag
title: Out-of-bag error rate
skill: out-of-bag
question: |
  Five bagged trees, T1 to T5, predict whether each of five training policies
  lapses. The table gives each tree's prediction where the policy was out of
  bag. A dash means that the policy was in the tree's bootstrap sample.

    Policy  Actual   T1   T2   T3  T4  T5
    A          yes  yes  yes    -  no   -
    B           no    -   no    -  no  no
    C          yes   no    -  yes   -  no
    D           no    -    -   no   -   -
    E           no    -  yes  yes   -  no

  Calculate the out-of-bag error rate, classifying each policy by majority
  vote.
oob:
  A: [yes, yes, ~, no, ~]
  B: [~, no, ~, no, no]
  C: [no, ~, yes, ~, no]
  D: [~, ~, no, ~, ~]
  E: [~, yes, yes, ~, no]
actual: {A: yes, B: no, C: yes, D: no, E: no}
ask: oob.error
choices:
  A: 0.0
  B: 0.2
  C: 0.4
  D: 0.6
  E: 0.8
expect:
  oob.error: 0.4
  choice: C
  oob.A: yes
  oob.C: no
  oob.E: yes
