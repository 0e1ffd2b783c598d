kind: split
title: The best cutpoint by the Gini index
skill: best-cut
question: |
  The table gives the days taken to report each of eight claims, and whether
  the claim was fraudulent.

    Days    2   2   10  14  20   30   40   40
    Fraud  no  no  yes  no  no  yes  yes  yes

  Cutpoints lie midway between neighboring values. Determine the cutpoint that
  gives the least size-weighted Gini index.
measure: gini
target: fraud
data:
  days: [2, 2, 10, 14, 20, 30, 40, 40]
  fraud: [no, no, yes, no, no, yes, yes, yes]
ask: days.gini.cut
choices:
  A: 6
  B: 12
  C: 17
  D: 25
  E: 35
expect:
  days.gini.cut: 25
  choice: D
  days.gini.children: 0.2
  days.gini.decrease: 0.3
