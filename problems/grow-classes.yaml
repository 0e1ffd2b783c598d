kind: grow
title: Growing a classification tree
skill: greedy-tree
question: |
  The table gives ten policies' percentage increases in premium, their tenures
  in years, and whether they lapsed.

    Increase  Tenure  Lapsed
           2       1      no
           2       1      no
           2       5      no
           2       5      no
           6       1     yes
           6       5      no
           6       5     yes
          12       1     yes
          12       1     yes
          12       5      no

  A classification tree is grown by recursive binary splitting on the
  size-weighted Gini index, to at most two levels of splits. A pure node is
  not split. Cutpoints lie midway between neighboring values.

  Estimate the probability of a lapse for a policy with an increase of 10 and
  a tenure of 5.
target: lapsed
measure: gini
max_depth: 2
data: |
  increase,tenure,lapsed
  2,1,no
  2,1,no
  2,5,no
  2,5,no
  6,1,yes
  6,5,no
  6,5,yes
  12,1,yes
  12,1,yes
  12,5,no
records:
  policy: {increase: 10, tenure: 5}
ask: probability.policy.yes
choices:
  A: less than 0.10
  B: 0.10 to 0.25
  C: 0.25 to 0.40
  D: 0.40 to 0.55
  E: at least 0.55
expect:
  probability.policy.yes: 0.3333
  choice: C
  prediction.policy: no
  leaves: 3
  misclassified: 1
